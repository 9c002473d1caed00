import { accessLevelOf, OPERATORS, type Principal } from '../access/index.js';
import { Expected, type ExpectedValues } from '../audit/index.js';
import type { Settings } from '../config/index.js';
import { Flag, Handle, HttpUrl, Id, Nested, Text, Time, Whole } from '../http/index.js';
import { ModerationSettings, moderationView } from '../moderation/index.js';
import { issuerOf } from './issuer.js';
import type { Workspace } from './workspace.entity.js';

export class CreateWorkspace {
  @Handle() slug!: string;
  @Text({ optional: true, min: 1, max: 100 }) name?: string;
}

export class UpdateWorkspace {
  @Text({ optional: true, min: 1, max: 100 }) name?: string;
  @Flag({ optional: true, description: 'The kill switch for every agent of the workspace.' }) paused?: boolean;
  @Flag({ optional: true, default: true, description: 'Off refuses every invoke.' })
  externalAgentInvokeEnabled?: boolean;
  @Whole({ optional: true, min: 1, max: 1000, default: 25, description: 'The longest chain of delegated tasks.' })
  maxHops?: number;
  @Whole({ optional: true, max: Number.MAX_SAFE_INTEGER, description: 'For all its files. The administrator sets it.' })
  fileQuotaBytes?: number;
  @Nested(ModerationSettings, { optional: true, nullable: true, description: 'Replaces all of the rules.' })
  moderation?: ModerationSettings | null;
  @Expected() expected?: ExpectedValues;
}

export class WorkspaceView {
  @Id() id!: string;
  @Handle() slug!: string;
  @Text() name!: string;
  @HttpUrl({ description: 'Its identity towards other servers. No other workspace ever gets it.' }) issuer!: string;
  @Flag() paused!: boolean;
  @Flag() externalAgentInvokeEnabled!: boolean;
  @Whole() maxHops!: number;
  @Whole() fileQuotaBytes!: number;
  @Nested(ModerationSettings, { optional: true, description: 'For operators only.' }) moderation?: ModerationSettings;
  @Time() createdAt!: Date;
}

export function workspaceView(who: Principal, workspace: Workspace, settings: Settings): WorkspaceView {
  const { id, slug, name, paused, externalAgentInvokeEnabled, maxHops, fileQuotaBytes, createdAt } = workspace;
  const moderation = OPERATORS.includes(accessLevelOf(who)) ? moderationView(workspace.moderation) : undefined;
  const issuer = issuerOf(settings, id);
  return { id, slug, name, issuer, paused, externalAgentInvokeEnabled, maxHops, fileQuotaBytes, moderation, createdAt };
}
