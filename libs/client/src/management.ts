import { normalizeHandle } from '#protocol';
import type {
  Agent,
  AgentSettings,
  AlertChannel,
  ApiKey,
  ApiKeySettings,
  ApiSchemas,
  AttentionItem,
  BlockedMessage,
  BlockedSender,
  ConfigOutcome,
  Credential,
  DeadItem,
  DirectoryEntry,
  Guest,
  Identity,
  Link,
  Member,
  ModelTrial,
  ModerationTrial,
  RememberedTurn,
  Role,
  SigningKey,
  Teammate,
  Token,
  TokenHolder,
  Workspace,
  WorkspaceSettings,
} from './management-types.js';
import { agentPath, segment, withQuery, workspacePath } from './paths.js';
import { TasksApi } from './tasks.js';
import type { Method, Transport } from './transport.js';

const guestPath = (handle: string) => `/guests/${segment(normalizeHandle(handle))}`;
const keyPath = (id: string) => `/api-keys/${segment(id)}`;
const deadItemPath = (agent: string, id: string) => `${agentPath(agent)}/dead-items/${segment(id)}`;
const memberPath = (id: string) => `/members/${segment(id)}`;

function tokensPath(holder: TokenHolder): string {
  if ('agent' in holder) return `${agentPath(holder.agent)}/tokens`;
  return `${'guest' in holder ? guestPath(holder.guest) : memberPath(holder.member)}/tokens`;
}

/** The management API. Every `list` reads all pages. */
export class ManagementApi {
  readonly tasks: TasksApi;

  constructor(private readonly transport: Transport) {
    this.tasks = new TasksApi(transport);
  }

  /** Any call under `/api/v1`. */
  call<T = void>(method: Method, path: string, body?: unknown): Promise<T> {
    return this.transport.call<T>(method, `/api/v1${path}`, { body });
  }

  /** Every item of any list under `/api/v1`. */
  async list<T>(path: string): Promise<T[]> {
    const items: T[] = [];
    for (let query = ''; ;) {
      const page = await this.call<{ items: T[]; nextCursor?: string | null }>('GET', path + query);
      items.push(...page.items);
      if (!page.nextCursor) return items;
      query = `${path.includes('?') ? '&' : '?'}cursor=${encodeURIComponent(page.nextCursor)}`;
    }
  }

  private sendConfig(workspace: string, verb: string, body: object): Promise<ConfigOutcome> {
    return this.transport.call('POST', `/api/v1${workspacePath(workspace)}/config/${verb}`, { body, waitSeconds: 120 });
  }

  readonly me = () => this.call<Identity>('GET', '/me');
  /** The whole database, as `restante import` reads it. For the administrator. */
  readonly export = (signal?: AbortSignal): AsyncIterable<Uint8Array> =>
    this.transport.download(
      '/api/v1/export',
      (headers) => /^application\/x-ndjson/.test(headers['content-type'] ?? ''),
      signal,
    );
  /** `workspace` is for the administrator, who has none. */
  readonly team = (workspace?: string) => this.list<Teammate>(withQuery('/team', { workspace: workspace?.trim() }));
  /** The agents that you may write to and that match `q`. It needs no token. `workspace` is as for `team`. */
  readonly directory = (q?: string, workspace?: string) =>
    this.list<DirectoryEntry>(withQuery('/directory', { q, workspace }));

  readonly workspaces = {
    create: (slug: string, name?: string) => this.call<Workspace>('POST', '/workspaces', { slug, name }),
    list: () => this.list<Workspace>('/workspaces'),
    get: (slug: string) => this.call<Workspace>('GET', workspacePath(slug)),
    update: (slug: string, settings: Partial<WorkspaceSettings> & { expected?: Partial<Workspace> }) =>
      this.call<Workspace>('PATCH', workspacePath(slug), settings),
    delete: (slug: string) => this.call('DELETE', workspacePath(slug)),
    overview: (slug: string) => this.list<ApiSchemas['AgentStatus']>(`${workspacePath(slug)}/overview`),
    blockedMessages: (slug: string) => this.list<BlockedMessage>(`${workspacePath(slug)}/blocked-messages`),
    testModeration: (slug: string, text: string) =>
      this.call<ModerationTrial>('POST', `${workspacePath(slug)}/moderation/test`, { text }),
  };

  /** A workspace's settings as one object. In it a secret is `{ secret: VALUE }`. */
  readonly config = {
    schema: () => this.call<object>('GET', '/config-schema.json'),
    dump: (workspace: string) => this.call<ApiSchemas['ConfigView']>('GET', `${workspacePath(workspace)}/config`),
    diff: (workspace: string, config: object, { prune }: { prune?: boolean } = {}) =>
      this.sendConfig(workspace, 'diff', { config, prune }),
    apply: (workspace: string, config: object, { prune }: { prune?: boolean } = {}) =>
      this.sendConfig(workspace, 'apply', { config, prune }),
  };

  readonly agents = {
    create: (workspace: string, handle: string, settings: Partial<AgentSettings> = {}) =>
      this.call<Agent>('POST', `${workspacePath(workspace)}/agents`, { ...settings, handle }),
    list: (workspace: string) => this.list<Agent>(`${workspacePath(workspace)}/agents`),
    get: (handle: string) => this.call<Agent>('GET', agentPath(handle)),
    update: (handle: string, settings: Partial<AgentSettings>) =>
      this.call<Agent>('PATCH', agentPath(handle), settings),
    delete: (handle: string) => this.call('DELETE', agentPath(handle)),
    retry: (handle: string) => this.call('POST', `${agentPath(handle)}/retry`),
    testModel: (handle: string, text?: string) =>
      this.transport.call<ModelTrial>('POST', `/api/v1${agentPath(handle)}/hosted/test`, {
        body: { text },
        waitSeconds: 300,
      }),
  };

  /** One page of what needs a person, oldest first, with the count of all. */
  readonly attention = (
    workspace: string,
    query: { agent?: string; reason?: AttentionItem['reason'][]; cursor?: string; limit?: number } = {},
  ) => this.call<ApiSchemas['AttentionPage']>('GET', withQuery(`${workspacePath(workspace)}/attention`, query));

  readonly deadItems = {
    list: (agent: string) => this.list<DeadItem>(`${agentPath(agent)}/dead-items`),
    resend: (agent: string, id: string) =>
      this.call<ApiSchemas['ResentView']>('POST', `${deadItemPath(agent, id)}/resend`),
    dismiss: (agent: string, id: string) => this.call('DELETE', deadItemPath(agent, id)),
    /** Undoes a dismissal. `id` is the item's or its task's. */
    restore: (agent: string, id: string) => this.call('POST', `${deadItemPath(agent, id)}/restore`),
  };

  readonly senders = {
    block: (agent: string, sender: string, options: { dryRun?: boolean } = {}) =>
      this.call<ApiSchemas['BlockResult']>('POST', `${agentPath(agent)}/block`, { ...options, sender }),
    blocked: (agent: string) => this.list<BlockedSender>(`${agentPath(agent)}/blocked`),
    unblock: (agent: string, sender: string) => this.call('DELETE', `${agentPath(agent)}/blocked/${segment(sender)}`),
  };

  readonly members = {
    invite: (workspace: string, email: string, role: Role, { mail }: { mail?: boolean } = {}) =>
      this.call<ApiSchemas['InvitedMemberView']>('POST', `${workspacePath(workspace)}/members`, { email, role, mail }),
    list: (workspace: string) => this.list<Member>(`${workspacePath(workspace)}/members`),
    passwordLink: (id: string) => this.call<ApiSchemas['PasswordLinkView']>('POST', `${memberPath(id)}/password-link`),
    setRole: (id: string, role: Role) => this.call<Member>('PATCH', memberPath(id), { role }),
    delete: (id: string) => this.call('DELETE', memberPath(id)),
  };

  readonly guests = {
    create: (workspace: string, handle: string, settings: ApiSchemas['UpdateGuest'] = {}) =>
      this.call<Guest>('POST', `${workspacePath(workspace)}/guests`, { ...settings, handle }),
    update: (handle: string, settings: ApiSchemas['UpdateGuest']) =>
      this.call<Guest>('PATCH', guestPath(handle), settings),
    /** Makes a guest of the workspace that has this issuer, and lets it write to the agent. */
    pair: (agent: string, guest: string, issuer: string) =>
      this.call<ApiSchemas['PairingView']>('POST', `${agentPath(agent)}/pair`, { guest, issuer }),
    testIdentity: (handle: string) =>
      this.call<ApiSchemas['IdentityTrialView']>('POST', `${guestPath(handle)}/identity/test`),
    list: (workspace: string) => this.list<Guest>(`${workspacePath(workspace)}/guests`),
    /** What deleting the guest would clear away. */
    waiting: (handle: string) => this.call<ApiSchemas['LeftoversView']>('GET', `${guestPath(handle)}/waiting`),
    delete: (handle: string) => this.call('DELETE', guestPath(handle)),
  };

  readonly signingKeys = {
    list: (workspace: string) => this.list<SigningKey>(`${workspacePath(workspace)}/signing-keys`),
    rotate: async (workspace: string, options: ApiSchemas['RotateSigningKeys'] = {}) =>
      (await this.call<{ items: SigningKey[] }>('POST', `${workspacePath(workspace)}/signing-keys/rotate`, options))
        .items,
  };

  readonly alertChannels = {
    create: (workspace: string, channel: Pick<AlertChannel, 'kind' | 'target'> & { patienceSeconds?: number }) =>
      this.call<ApiSchemas['NewAlertChannelView']>('POST', `${workspacePath(workspace)}/alert-channels`, channel),
    list: (workspace: string) => this.list<AlertChannel>(`${workspacePath(workspace)}/alert-channels`),
    test: (id: string) =>
      this.transport.call<ApiSchemas['AlertTrialView']>('POST', `/api/v1/alert-channels/${segment(id)}/test`, {
        waitSeconds: 15,
      }),
    delete: (id: string) => this.call('DELETE', `/alert-channels/${segment(id)}`),
  };

  readonly keys = {
    create: (workspace: string, settings: ApiSchemas['CreateApiKey']) =>
      this.call<ApiSchemas['NewApiKeyView']>('POST', `${workspacePath(workspace)}/api-keys`, settings),
    list: (workspace: string) => this.list<ApiKey>(`${workspacePath(workspace)}/api-keys`),
    get: (id: string) => this.call<ApiKey>('GET', keyPath(id)),
    update: (id: string, settings: Partial<ApiKeySettings>) => this.call<ApiKey>('PATCH', keyPath(id), settings),
    rotate: (id: string, options: Partial<ApiSchemas['RotateApiKey']> = {}) =>
      this.call<ApiSchemas['NewApiKeyView']>('POST', `${keyPath(id)}/rotate`, options),
    revoke: (id: string) => this.call('DELETE', keyPath(id)),
    memory: (id: string) => this.list<RememberedTurn>(`${keyPath(id)}/memory`),
    eraseMemory: (id: string) => this.call('DELETE', `${keyPath(id)}/memory`),
  };

  /** Addresses with a guest's secret in them. A link is revoked as a token is. */
  readonly links = {
    create: (agent: string, guest: string, name?: string, expiresAt?: string) =>
      this.call<ApiSchemas['NewLinkView']>('POST', `${agentPath(agent)}/links`, { guest, name, expiresAt }),
    list: (agent: string) => this.list<Link>(`${agentPath(agent)}/links`),
  };

  /** Each is revoked as a token is. */
  readonly credentials = {
    madeBy: (memberId: string) => this.list<Credential>(`${memberPath(memberId)}/credentials`),
    /** Those whose maker is not known, or is no operator any more. */
    orphaned: (workspace: string) => this.list<Credential>(`${workspacePath(workspace)}/credentials?orphaned=true`),
  };

  readonly tokens = {
    create: (holder: TokenHolder, name: string, expiresAt?: string) =>
      this.call<ApiSchemas['NewTokenView']>('POST', tokensPath(holder), { name, expiresAt }),
    list: (holder: TokenHolder) => this.list<Token>(tokensPath(holder)),
    revoke: (id: string) => this.call('DELETE', `/tokens/${segment(id)}`),
  };
}
