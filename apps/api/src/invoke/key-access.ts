import { Injectable } from '@nestjs/common';
import { Signals } from '#database';
import { isId, unquoted } from '#protocol';
import { AccessCache } from '../access/index.js';
import { type Agent, AgentDirectory, blocks } from '../agents/index.js';
import { CREDENTIAL_PATTERN, digest, DomainError } from '../common/index.js';
import { type ApiKey, ApiKeysRepository, endOfSecret, EVERY_AGENT, INVOKE_SCOPE, INVOKE_TIER } from '../keys/index.js';
import { LimitsRepository } from '../limits/index.js';
import { rateLimited } from './invoke-errors.js';

const DISABLED_RETRY_SECONDS = 60;

/** A key as one of its secrets opens it. It has several during a rotation's grace. */
export interface PresentedKey extends ApiKey {
  secret: { hash: string; endsAt: number };
}

/** A key, and the agent that it may invoke. */
export interface Grant {
  key: PresentedKey;
  agent: Agent;
}

function unauthenticated(reason: string, message: string): DomainError {
  return new DomainError('unauthenticated', reason, message, { challenge: 'ApiKey' });
}

function assertMayInvoke({ tier, scopes, workspace }: ApiKey): void {
  if (tier < INVOKE_TIER) {
    throw new DomainError('forbidden', 'INSUFFICIENT_TIER', `Invoking needs a key of tier ${INVOKE_TIER} or more.`);
  }
  if (!scopes.includes(INVOKE_SCOPE)) {
    throw new DomainError('forbidden', 'INSUFFICIENT_SCOPE', `Invoking needs a key with the scope ${INVOKE_SCOPE}.`);
  }
  if (!workspace.externalAgentInvokeEnabled) {
    throw new DomainError('unavailable', 'INVOKE_DISABLED', 'Invoke is switched off for this workspace.', {
      retryAfterSeconds: DISABLED_RETRY_SECONDS,
    });
  }
}

/** Says which key is calling, and what it may invoke. */
@Injectable()
export class KeyAccess {
  private readonly byHash: AccessCache<PresentedKey>;

  constructor(
    signals: Signals,
    keys: ApiKeysRepository,
    private readonly limits: LimitsRepository,
    private readonly agents: AgentDirectory,
  ) {
    this.byHash = new AccessCache(signals, async (hash) => {
      const key = await keys.findByHash(hash);
      return key && Object.assign(key, { secret: { hash, endsAt: endOfSecret(key, hash) } });
    });
  }

  /** Once for each request, which it counts against the key's rate. */
  async admit(presented: string | undefined): Promise<PresentedKey> {
    if (!presented) throw unauthenticated('MISSING_API_KEY', 'Send an API key in the header "X-API-Key".');
    const key = await this.living(CREDENTIAL_PATTERN.test(presented) ? digest(unquoted(presented)) : undefined);
    const wait = await this.limits.takeRequest(key.id, key.ratePerMinute);
    if (wait !== undefined) throw rateLimited(`This key may make ${key.ratePerMinute} requests a minute.`, wait);
    assertMayInvoke(key);
    return key;
  }

  /** `name` is an ID or a handle. */
  async grant(key: PresentedKey, name: string): Promise<Grant> {
    const agent = await this.invocable(name, key.workspaceId);
    const isListed = key.agents.includes(EVERY_AGENT) || key.agents.includes(agent.handle);
    if (isListed && !blocks(agent, key.id)) return { key, agent };
    throw new DomainError('forbidden', 'AGENT_NOT_ALLOWED', 'This key may not invoke that agent.');
  }

  /** For a call that lasts: the grant as it stands now. */
  async confirm({ key: { secret }, agent }: Grant): Promise<Grant> {
    const key = await this.living(secret.hash);
    assertMayInvoke(key);
    return this.grant(key, agent.id);
  }

  /** An agent that is not invocable, or is of another workspace, is as unknown as one that never was. */
  async invocable(name: string, workspaceId?: string): Promise<Agent> {
    const id = name.trim().toLowerCase();
    const agent = await (isId(id) ? this.agents.byId(id) : this.agents.byHandle(name));
    if (agent?.invocable && agent.workspaceId === (workspaceId ?? agent.workspaceId)) return agent;
    throw new DomainError('not-found', 'AGENT_NOT_FOUND', 'No invocable agent has that ID or handle.');
  }

  private async living(hash: string | undefined): Promise<PresentedKey> {
    const key = hash === undefined ? undefined : await this.byHash.get(hash);
    if (!key || key.revokedAt) throw unauthenticated('INVALID_API_KEY', 'The API key is unknown or revoked.');
    if (key.secret.endsAt <= Date.now()) {
      throw unauthenticated('INVALID_API_KEY', `The API key has ${key.hash === hash ? 'expired' : 'been replaced'}.`);
    }
    return key;
  }
}
