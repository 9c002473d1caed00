import { Column, Entity, JoinColumn, ManyToOne, PrimaryColumn } from 'typeorm';
import type { AgentSkill, SenderKind } from '#protocol';
import type { Hosted } from '../models/index.js';
import { Workspace } from '../workspaces/index.js';
import type { Remote } from './remote-settings.js';

export const WRITE_POLICIES = ['team', 'listed', 'anyone'] as const;
export type WritePolicy = (typeof WRITE_POLICIES)[number];

/** Whose messages, or the answers to whom, wait for a person. */
export const APPROVAL_SCOPES = ['none', 'outside', 'all'] as const;
export type ApprovalScope = (typeof APPROVAL_SCOPES)[number];

/** In the place of a caller's ID: all who have no token. */
export const ANONYMOUS = 'anonymous';

export interface BlockedSender {
  /** A caller's or an API key's ID, or `ANONYMOUS`. */
  id: string;
  kind: SenderKind;
  name: string;
  /** Who blocked it, and when. */
  by: string;
  at: string;
}

@Entity('agents')
export class Agent {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') workspaceId!: string;
  @ManyToOne(() => Workspace) @JoinColumn({ name: 'workspace_id' }) workspace!: Workspace;
  @Column('text') handle!: string;
  @Column('text') name!: string;
  @Column('text') description!: string;
  @Column('json') skills!: AgentSkill[];
  @Column('text') whoCanWrite!: WritePolicy;
  @Column('uuid', { array: true }) allowedIds!: string[];
  @Column('json') blockedSenders!: BlockedSender[];
  @Column('text', { array: true }) allowedOrigins!: string[];
  @Column('text', { array: true }) acceptedFileTypes!: string[];
  @Column('integer') maxFileBytes!: number;
  @Column('boolean') discoverable!: boolean;
  @Column('boolean') trustedRelay!: boolean;
  @Column('text') approveMessages!: ApprovalScope;
  @Column('text') approveAnswers!: ApprovalScope;
  @Column('integer', { nullable: true }) hourlyLimit!: number | null;
  @Column('integer', { nullable: true }) senderHourlyLimit!: number | null;
  @Column('integer', { nullable: true }) teamHourlyLimit!: number | null;
  @Column('boolean') paused!: boolean;
  /** Since when it or its workspace has been paused. The database keeps it. */
  @Column('timestamptz', { nullable: true }) haltedAt!: Date | null;
  @Column('integer', { nullable: true }) answerWaitSeconds!: number | null;
  @Column('integer') leaseSeconds!: number;
  @Column('integer') maxAttempts!: number;
  @Column('integer', { nullable: true }) taskTtlSeconds!: number | null;
  @Column('text', { nullable: true }) webhookUrl!: string | null;
  @Column('text', { nullable: true }) sealedWebhookSecret!: string | null;
  /** The webhook that was switched off because its receiver answered 410. */
  @Column('json', { nullable: true }) goneWebhook!: { url: string; at: string } | null;
  @Column('boolean') streaming!: boolean;
  @Column('boolean') pushNotifications!: boolean;
  @Column('boolean') invocable!: boolean;
  @Column('json', { nullable: true }) hosted!: Hosted | null;
  @Column('json', { nullable: true }) remote!: Remote | null;
  /** What its description and skills were last set to from a remote card. While they are still that, they follow it. */
  @Column('json', { nullable: true }) cardProfile!: { description?: string; skills?: AgentSkill[] } | null;
  @Column('timestamptz') createdAt!: Date;
  /** When a setting was last saved. */
  @Column('timestamptz') changedAt!: Date;
  @Column('timestamptz', { nullable: true }) deletedAt!: Date | null;
}

export type AgentColumns = Partial<Omit<Agent, 'workspace'>>;
