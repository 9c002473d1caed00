import { Column, Entity, PrimaryGeneratedColumn } from 'typeorm';
import type { Caller } from '../../access/index.js';
import type { Actor } from '../../audit/index.js';

@Entity('tokens')
export class Token {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') workspaceId!: string;
  @Column('text') holderKind!: Caller['kind'];
  @Column('uuid') holderId!: string;
  /** Makes it a link, which holds only at this agent's address. */
  @Column('uuid', { nullable: true }) linkAgentId!: string | null;
  @Column('text') name!: string;
  @Column('text') hash!: string;
  @Column('timestamptz', { default: () => 'now()' }) createdAt!: Date;
  @Column('json', { nullable: true }) createdBy!: Actor | null;
  @Column('timestamptz', { nullable: true }) expiresAt!: Date | null;
  @Column('timestamptz', { nullable: true }) lastUsedAt!: Date | null;
}
