import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Moderation } from '../moderation/index.js';

@Entity('workspaces')
export class Workspace {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('text') slug!: string;
  @Column('text') name!: string;
  @Column('boolean') paused!: boolean;
  @Column('boolean') externalAgentInvokeEnabled!: boolean;
  @Column('integer') maxHops!: number;
  @Column('bigint', { transformer: { from: Number, to: (bytes: unknown) => bytes } }) fileQuotaBytes!: number;
  @Column('json', { nullable: true }) moderation!: Moderation | null;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz', { nullable: true }) deletedAt!: Date | null;
}
