import { Column, Entity, JoinColumn, ManyToOne, PrimaryColumn } from 'typeorm';
import type { Actor } from '../audit/index.js';
import { Workspace } from '../workspaces/index.js';

export const INVOKE_SCOPE = 'agents:invoke';
export const INVOKE_TIER = 2;
export const EVERY_AGENT = '*';

export const CONTINUITIES = ['none', 'context', 'key'] as const;
export type Continuity = (typeof CONTINUITIES)[number];

@Entity('api_keys')
export class ApiKey {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') workspaceId!: string;
  @ManyToOne(() => Workspace) @JoinColumn({ name: 'workspace_id' }) workspace!: Workspace;
  @Column('text') name!: string;
  @Column('text') hash!: string;
  /** The hashes of secrets that a rotation replaced, each with the time at which it stops working. */
  @Column('jsonb') replacedHashes!: Record<string, string>;
  @Column('integer') tier!: number;
  @Column('text', { array: true }) scopes!: string[];
  /** Handles, or `EVERY_AGENT`. */
  @Column('text', { array: true }) agents!: string[];
  @Column('integer') ratePerMinute!: number;
  @Column('integer') dailyBudget!: number;
  @Column('text') continuity!: Continuity;
  @Column('integer') memoryEpoch!: number;
  @Column('timestamptz') createdAt!: Date;
  @Column('json', { nullable: true }) createdBy!: Actor | null;
  @Column('timestamptz', { nullable: true }) expiresAt!: Date | null;
  @Column('timestamptz', { nullable: true }) revokedAt!: Date | null;
}

export type ApiKeyColumns = Partial<Omit<ApiKey, 'workspace'>>;
