import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Actor } from './actor.js';

export type Changes = Record<string, { from: unknown; to: unknown }>;

@Entity('audit_entries')
export class AuditEntry {
  @PrimaryGeneratedColumn('identity', { type: 'bigint' }) id!: string;
  @Column('uuid') workspaceId!: string;
  @Column('json') actor!: Actor;
  @Column('text') action!: string;
  @Column('text') target!: string;
  @Column('json') changes!: Changes;
  @Column('timestamptz') createdAt!: Date;
}
