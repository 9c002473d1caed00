import type { AgentSkill } from '#protocol';
import type { components } from './api-schema.js';

/** Every body of the management API, under its name in the OpenAPI document. */
export type ApiSchemas = components['schemas'];

/** `Shape`, with narrower types for some of its fields. */
type Narrowed<Shape, Fields extends Partial<Shape>> = Omit<Shape, keyof Fields> & Fields;

export type Role = ApiSchemas['MemberView']['role'];
export const ROLES = ['owner', 'operator', 'member'] as const satisfies Role[];
export const CONTINUITIES = ['none', 'context', 'key'] as const satisfies ApiKeySettings['continuity'][];

/** Who is behind a token. `workspace` is a slug. */
export type Identity = ApiSchemas['MeView'];
export type Teammate = ApiSchemas['TeammateView'];
export type Member = ApiSchemas['MemberView'];
export type Guest = ApiSchemas['GuestView'];
export type SigningKey = ApiSchemas['SigningKeyView'];
export type DirectoryEntry = ApiSchemas['DirectoryEntry'];
export type AlertChannel = ApiSchemas['AlertChannelView'];
export type Token = ApiSchemas['TokenView'];
export type Link = ApiSchemas['LinkView'];
/** An agent's or a guest's token, a link or an API key. */
export type Credential = ApiSchemas['CredentialView'];
/** An agent or a guest by handle, or a member by ID. */
export type TokenHolder = { agent: string } | { guest: string } | { member: string };

export type ModelEndpoint = Narrowed<ApiSchemas['EndpointSettings'], { apiKey?: string }>;
export type ModelTrial = ApiSchemas['ModelTrialView'] & ({ ok: true; text: string } | { ok: false; problem: string });

type Moderation = Narrowed<ApiSchemas['ModerationSettings'], { endpoint?: ModelEndpoint | null }>;
export type ModerationTrial = ApiSchemas['ModerationTrialView'];
export type BlockedMessage = ApiSchemas['BlockedMessageView'];

export type WorkspaceSettings = Narrowed<
  Required<Omit<ApiSchemas['UpdateWorkspace'], 'expected' | 'fileQuotaBytes'>>,
  { moderation: Moderation | null }
> &
  // Only the administrator may give it.
  Pick<ApiSchemas['UpdateWorkspace'], 'fileQuotaBytes'>;
/** Only an operator gets `moderation`. */
export type Workspace = Omit<ApiSchemas['WorkspaceView'], 'moderation'> & WorkspaceSettings;

interface AgentParts {
  skills: AgentSkill[];
  hosted: Narrowed<ApiSchemas['HostedSettings'], ModelEndpoint> | null;
}
export type AgentSettings = Narrowed<Required<Omit<ApiSchemas['UpdateAgent'], 'expected'>>, AgentParts>;
export type Agent = Narrowed<ApiSchemas['AgentView'], AgentParts>;

export type ApiKeySettings = Required<Omit<ApiSchemas['UpdateApiKey'], 'expiresAt' | 'expected'>> & {
  expiresAt?: string | null;
};
export type ApiKey = ApiSchemas['ApiKeyView'];
/** One invoke that an agent remembers. */
export type RememberedTurn = ApiSchemas['TurnView'];

/** What applying a configuration file changed, or would change. */
export type ConfigOutcome = ApiSchemas['ConfigOutcome'];

export type TaskSummary = ApiSchemas['TaskSummary'];
/** A task with all that was said in it, as an operator reads it. */
export type Thread = ApiSchemas['ThreadView'];
export type TaskFilter = ApiSchemas['BulkFilter'];
export type BulkRequest = ApiSchemas['BulkRequest'];
export type BulkResult = ApiSchemas['BulkResult'] & { stoppedBy?: { code: string; message: string } };
/** Something that needs a person. */
export type AttentionItem = ApiSchemas['AttentionItem'];
/** An item that was given up. */
export type DeadItem = ApiSchemas['DeadItemView'];
export type BlockedSender = ApiSchemas['BlockedSenderView'];
