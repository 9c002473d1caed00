import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import { isId } from '#protocol';
import { accessLevelOf, OPERATORS, type Principal, Reach, reaches } from '../access/index.js';
import { actorOf, assertAsExpected, AuditService, differences, type RecordChange, type Step } from '../audit/index.js';
import { digest, DomainError, forbidden, invalidField, newCredential, notFound } from '../common/index.js';
import { mapPage, type Page, type PageQuery } from '../http/index.js';
import { MembersService } from '../workspaces/index.js';
import type {
  ApiKeyQuery,
  ApiKeyView,
  CreateApiKey,
  InvokeUsageView,
  NewApiKeyView,
  RotateApiKey,
  UpdateApiKey,
} from './api-key.dto.js';
import type { ApiKey } from './api-key.entity.js';
import { ApiKeysRepository, type KeyBlock } from './api-keys.repository.js';
import { MemoryRepository, type Turn } from './memory/memory.repository.js';
import { endOfSecret, graceEndOf, replacedAfterRotation } from './rotation.js';
import { type KeyUse, UsageRepository } from './usage.repository.js';

function policyOf({ name, tier, scopes, agents, ratePerMinute, dailyBudget, continuity, expiresAt }: ApiKey) {
  return { name, tier, scopes, agents, ratePerMinute, dailyBudget, continuity, expiresAt };
}

function keyView(key: ApiKey, uses: KeyUse[], blocks: KeyBlock[]): ApiKeyView {
  const { id, createdAt, createdBy, revokedAt } = key;
  const { usedToday = 0, lastUsedAt = null } = uses.find((use) => use.id === id) ?? {};
  const blockedBy = blocks.filter(({ keyId }) => keyId === id).map(({ handle }) => handle);
  return {
    id,
    ...policyOf(key),
    blockedBy,
    usedToday,
    lastUsedAt,
    createdAt,
    createdBy,
    graceEndsAt: graceEndOf(key),
    revokedAt,
  };
}

function assertNotRevoked(key: ApiKey): void {
  if (key.revokedAt) throw new DomainError('conflict', 'KEY_REVOKED', 'A revoked key cannot be changed.');
}

@Injectable()
export class ApiKeysService {
  constructor(
    private readonly keys: ApiKeysRepository,
    private readonly usage: UsageRepository,
    private readonly memory: MemoryRepository,
    private readonly members: MembersService,
    private readonly reach: Reach,
    private readonly audit: AuditService,
  ) {}

  async list(who: Principal, slug: string, query: ApiKeyQuery): Promise<Page<ApiKeyView>> {
    const workspaceId = await this.reach.workspaceId(who, slug);
    const page = await this.keys.list(workspaceId, query);
    const uses = await this.usage.useOf(page.items.map((key) => key.id));
    const blocks = await this.keys.blocksIn(workspaceId);
    return mapPage(page, (key) => keyView(key, uses, blocks));
  }

  async show(who: Principal, id: string): Promise<ApiKeyView> {
    const key = await this.visibleTo(who, id);
    return keyView(key, await this.usage.useOf([key.id]), await this.keys.blocksIn(key.workspaceId));
  }

  async create(who: Principal, slug: string, fields: CreateApiKey): Promise<NewApiKeyView> {
    return this.audit.change(actorOf(who), this.creating(who, await this.reach.workspaceId(who, slug), fields));
  }

  creating(who: Principal, workspaceId: string, fields: CreateApiKey): Step<NewApiKeyView> {
    const [id, secret] = [randomUUID(), newCredential()];
    return async (transaction, record) => {
      await this.members.lockForNewSecret(transaction, who, workspaceId);
      await this.keys.add(
        transaction,
        Object.assign({ id, workspaceId, hash: digest(secret), createdBy: actorOf(who) }, fields),
      );
      const key = await this.keys.lock(transaction, id);
      await record(workspaceId, 'key.create', key.name, differences({}, policyOf(key)));
      return Object.assign(keyView(key, [], []), { key: secret });
    };
  }

  async update(who: Principal, typedId: string, fields: UpdateApiKey): Promise<ApiKeyView> {
    const { id } = await this.visibleTo(who, typedId);
    await this.audit.change(actorOf(who), this.updating(id, fields));
    return this.show(who, id);
  }

  updating(id: string, { expected, ...fields }: UpdateApiKey): Step {
    return async (transaction, record) => {
      const key = await this.keys.lock(transaction, id);
      assertNotRevoked(key);
      assertAsExpected(policyOf(key), fields, expected);
      const changes = differences(key, fields);
      if (Object.keys(changes).length === 0) return;
      await this.keys.update(transaction, id, fields);
      // What callers said under one promise of privacy must not be told under another.
      if ('continuity' in changes) await this.forget(transaction, key);
      await record(key.workspaceId, 'key.update', key.name, changes);
    };
  }

  /** Whoever rotates a key becomes its maker, as the one who has seen its secret. */
  async rotate(who: Principal, typedId: string, { graceSeconds, expiresAt }: RotateApiKey): Promise<NewApiKeyView> {
    const { id, workspaceId } = await this.visibleTo(who, typedId);
    const secret = newCredential();
    await this.audit.change(actorOf(who), async (transaction, record) => {
      await this.members.lockForNewSecret(transaction, who, workspaceId);
      const key = await this.keys.lock(transaction, id);
      assertNotRevoked(key);
      if (expiresAt === undefined && endOfSecret(key, key.hash) <= Date.now()) {
        throw invalidField('expiresAt', 'is required, because the key has expired');
      }
      const replacedHashes = replacedAfterRotation(key, graceSeconds);
      await this.keys.update(transaction, id, {
        hash: digest(secret),
        replacedHashes,
        createdBy: actorOf(who),
        expiresAt,
      });
      await record(workspaceId, 'key.rotate', key.name, differences(key, { graceSeconds, expiresAt }));
    });
    return Object.assign(await this.show(who, id), { key: secret });
  }

  /** For an agent's deletion, so that no key reaches a later agent with its handle. Lock keys before agents. */
  async dropAgent(
    transaction: Queryable,
    record: RecordChange,
    { workspaceId, handle }: { workspaceId: string; handle: string },
  ): Promise<void> {
    for (const key of await this.keys.lockAll(transaction, workspaceId, handle)) {
      const agents = key.agents.filter((listed) => listed !== handle);
      await this.keys.update(transaction, key.id, { agents });
      await record(workspaceId, 'key.update', key.name, differences(key, { agents }));
    }
  }

  /** The key's record of use stays; its memory goes. */
  async revoke(who: Principal, typedId: string, called?: string): Promise<void> {
    const { id } = await this.visibleTo(who, typedId, called);
    await this.audit.change(actorOf(who), this.revoking(id));
  }

  revoking(id: string): Step {
    return async (transaction, record) => {
      const key = await this.keys.lock(transaction, id);
      if (key.revokedAt) return;
      await this.keys.update(transaction, id, { revokedAt: new Date() });
      await this.forget(transaction, key);
      await record(key.workspaceId, 'key.revoke', key.name);
    };
  }

  async usageOfWorkspace(who: Principal, slug: string): Promise<InvokeUsageView> {
    return { days: await this.usage.days(await this.reach.workspaceId(who, slug)) };
  }

  async usageOfKey(who: Principal, id: string): Promise<InvokeUsageView> {
    const key = await this.visibleTo(who, id);
    return { days: await this.usage.days(key.workspaceId, key.id) };
  }

  async readMemory(who: Principal, id: string, query: PageQuery): Promise<Page<Turn>> {
    return this.memory.list((await this.visibleTo(who, id)).id, query);
  }

  async countMemory(who: Principal, id: string): Promise<number> {
    return this.memory.count((await this.visibleTo(who, id)).id);
  }

  async eraseMemory(who: Principal, typedId: string): Promise<void> {
    const { id } = await this.visibleTo(who, typedId);
    await this.audit.change(actorOf(who), async (transaction, record) => {
      const key = await this.keys.lock(transaction, id);
      await this.forget(transaction, key);
      await record(key.workspaceId, 'key.erase-memory', key.name);
    });
  }

  /** The new epoch keeps calls under way out of the memory, and gives agents a new `conversationKey`. */
  private async forget(transaction: Queryable, { id, memoryEpoch }: ApiKey): Promise<void> {
    await this.memory.erase(transaction, id);
    await this.keys.update(transaction, id, { memoryEpoch: memoryEpoch + 1 });
  }

  private async visibleTo(who: Principal, id: string, called = 'API key'): Promise<ApiKey> {
    const key = isId(id) ? await this.keys.find(id) : undefined;
    if (!key || !reaches(who, key.workspaceId)) throw notFound(called);
    if (!OPERATORS.includes(accessLevelOf(who))) throw forbidden(`API keys are for ${OPERATORS.join(', ')}.`);
    return key;
  }
}
