import { LIMITS } from '#protocol';
import { Expected, type ExpectedValues } from '../audit/index.js';
import { Flag, Handle, HttpUrl, Id, MediaRange, Nested, OneOf, OriginOrAll, Text, Time, Whole } from '../http/index.js';
import { HostedSettings } from '../models/index.js';
import { APPROVAL_SCOPES, type ApprovalScope, WRITE_POLICIES, type WritePolicy } from './agent.entity.js';
import { AgentCondition } from './condition.js';
import { RemoteSettings } from './remote-settings.js';

/** The longest `allowedHandles`. */
export const MOST_LISTED = 200;

const optional = true;
const hourlyLimit = (description: string, usual?: number) =>
  Whole({ optional, nullable: true, max: 1_000_000_000, default: usual, description });

export class Skill {
  @Text({ min: 1, max: 100 }) id!: string;
  @Text({ min: 1, max: 100 }) name!: string;
  @Text({ min: 1, max: 2000 }) description!: string;
  @Text({ optional, list: 20, min: 1, max: 50 }) tags: string[] = [];
  @Text({ optional, list: 10, max: 500 }) examples?: string[];
}

export class AgentSettings {
  @Text({ optional, min: 1, max: 100 }) name?: string;
  @Text({ optional, min: 1, max: 2000 }) description?: string;
  @Nested(Skill, { optional, list: 50 }) skills?: Skill[];
  @OneOf(WRITE_POLICIES, { optional, default: 'team' }) whoCanWrite?: WritePolicy;
  @Handle({
    optional,
    list: MOST_LISTED,
    description: 'The guests and outside agents that "listed" lets in. A fifth of hourlyLimit is kept for them.',
  })
  allowedHandles?: string[];
  @Flag({ optional, description: 'Whether the directory shows it to everybody, while it is open to anyone.' })
  discoverable?: boolean;
  @OriginOrAll({ optional, list: 50, description: 'The sites whose pages may call the address, or "*" for all.' })
  allowedOrigins?: string[];
  @MediaRange({ optional, list: 50, description: 'The files that callers may send. None by default.' })
  acceptedFileTypes?: string[];
  @Whole({ optional, min: 1, max: LIMITS.fileBytes, default: 25 * 1024 ** 2, description: 'For one file, in or out.' })
  maxFileBytes?: number;
  @Flag({
    optional,
    description: 'Whether what it sends for an outside task, or on an outside answer, counts as "team".',
  })
  trustedRelay?: boolean;
  @OneOf(APPROVAL_SCOPES, {
    optional,
    default: 'none',
    description: 'Which messages wait for a person before the agent sees them.',
  })
  approveMessages?: ApprovalScope;
  @OneOf(APPROVAL_SCOPES, {
    optional,
    default: 'none',
    description: 'Which callers see nothing that it says until a person approves.',
  })
  approveAnswers?: ApprovalScope;
  @hourlyLimit('Messages from outside the workspace in any 60 minutes.', 100) hourlyLimit?: number | null;
  @hourlyLimit('The same for one outside caller or IP address.') senderHourlyLimit?: number | null;
  @hourlyLimit("The same for the agent's own workspace.") teamHourlyLimit?: number | null;
  @Flag({ optional, description: 'The kill switch.' }) paused?: boolean;
  @Whole({
    optional,
    nullable: true,
    max: LIMITS.answerWaitSeconds,
    description: 'How long a send waits for the answer. With null, one that asks to waits while an answer is likely.',
  })
  answerWaitSeconds?: number | null;
  @Whole({ optional, min: 1, max: LIMITS.leaseSeconds, default: 300 }) leaseSeconds?: number;
  @Whole({ optional, min: 1, max: 100, default: 5 }) maxAttempts?: number;
  @Whole({ optional, nullable: true, min: 1, max: 315_360_000, description: 'A task unfinished for this long fails.' })
  taskTtlSeconds?: number | null;
  @HttpUrl({ optional, nullable: true, description: 'Setting it makes a new webhookSecret.' }) webhookUrl?:
    string | null;
  @Flag({ optional, default: true }) streaming?: boolean;
  @Flag({ optional, default: true }) pushNotifications?: boolean;
  @Flag({ optional, description: 'Whether API keys can invoke it.' }) invocable?: boolean;
  @Nested(HostedSettings, { optional, nullable: true, description: 'A model that answers for it.' })
  hosted?: HostedSettings | null;
  @Nested(RemoteSettings, {
    optional,
    nullable: true,
    description: 'An A2A agent elsewhere, to which its mail is relayed.',
  })
  remote?: RemoteSettings | null;
}

export class UpdateAgent extends AgentSettings {
  @Expected() expected?: ExpectedValues;
}

export class CreateAgent extends AgentSettings {
  @Handle() handle!: string;
}

class GoneWebhookView {
  @HttpUrl() url!: string;
  @Time() at!: string;
}

export class AgentView {
  @Id() id!: string;
  @Handle() handle!: string;
  @Text({ description: "The workspace's slug." }) workspace!: string;
  @HttpUrl() address!: string;
  @HttpUrl() cardUrl!: string;
  @Text() name!: string;
  @Text() description!: string;
  @Nested(Skill, { list: 50 }) skills!: Skill[];
  @OneOf(WRITE_POLICIES) whoCanWrite!: WritePolicy;
  @Handle({ list: MOST_LISTED }) allowedHandles!: string[];
  @Flag() discoverable!: boolean;
  @Text({ list: 50 }) allowedOrigins!: string[];
  @Text({ list: 50 }) acceptedFileTypes!: string[];
  @Whole() maxFileBytes!: number;
  @Flag() trustedRelay!: boolean;
  @OneOf(APPROVAL_SCOPES) approveMessages!: ApprovalScope;
  @OneOf(APPROVAL_SCOPES) approveAnswers!: ApprovalScope;
  @Whole({ nullable: true }) hourlyLimit!: number | null;
  @Whole({ nullable: true }) senderHourlyLimit!: number | null;
  @Whole({ nullable: true }) teamHourlyLimit!: number | null;
  @Flag() paused!: boolean;
  @Whole({ nullable: true }) answerWaitSeconds!: number | null;
  @Whole() leaseSeconds!: number;
  @Whole() maxAttempts!: number;
  @Whole({ nullable: true }) taskTtlSeconds!: number | null;
  @HttpUrl({ nullable: true }) webhookUrl!: string | null;
  @Text({ optional, description: 'Only in the answer that set webhookUrl.' }) webhookSecret?: string;
  @Nested(GoneWebhookView, {
    optional,
    description: 'Its receiver answered 410, which switched it off. Until webhookUrl is set again.',
  })
  goneWebhook?: GoneWebhookView;
  @Flag() streaming!: boolean;
  @Flag() pushNotifications!: boolean;
  @Flag() invocable!: boolean;
  @Nested(HostedSettings, { nullable: true }) hosted!: HostedSettings | null;
  @Nested(RemoteSettings, { nullable: true }) remote!: RemoteSettings | null;
  @Time() createdAt!: Date;
}

export class TeammateView extends AgentCondition {
  @Handle() handle!: string;
  @Text() name!: string;
  @Text() description!: string;
  @HttpUrl() address!: string;
  @Flag({ description: 'Whether it is hosted or remote, or has polled its inbox in the last half minute.' })
  listening!: boolean;
  @Flag({ description: 'Whether it or the workspace is paused.' }) paused!: boolean;
}
