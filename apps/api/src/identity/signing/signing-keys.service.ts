import { Injectable } from '@nestjs/common';
import { exportJWK, exportPKCS8, generateKeyPair } from 'jose';
import { Database, type Queryable } from '#database';
import { type Principal, Reach } from '../../access/index.js';
import { actorOf, AuditService } from '../../audit/index.js';
import { DomainError, SecretBox } from '../../common/index.js';
import { WorkspacesRepository } from '../../workspaces/index.js';
import { SIGNING_ALGORITHM, type SigningKey } from './signing-key.js';
import { SigningKeysRepository } from './signing-keys.repository.js';

/** Longer than verifiers wait between two fetches of a key set. */
const NOTICE_SECONDS = 60;

const currentId = (keys: SigningKey[]) => keys.find(({ state }) => state === 'current')?.id;

/** The next key came with the last rotation, and partners may not have seen it yet. */
function assertNoticeGiven([next, , retired]: SigningKey[]): void {
  const retryAfterSeconds = Math.ceil(NOTICE_SECONDS - (Date.now() - Number(next?.createdAt)) / 1000);
  if (!retired || retryAfterSeconds <= 0) return;
  const message = 'The keys were rotated under a minute ago, and partners need that long to learn the next one.';
  throw new DomainError('rate-limited', 'ROTATED_RECENTLY', message, { retryAfterSeconds });
}

@Injectable()
export class SigningKeysService {
  constructor(
    private readonly database: Database,
    private readonly keys: SigningKeysRepository,
    private readonly workspaces: WorkspacesRepository,
    private readonly reach: Reach,
    private readonly audit: AuditService,
    private readonly secrets: SecretBox,
  ) {}

  /** A workspace gets its keys when they are first asked for. */
  async published(workspaceId: string): Promise<SigningKey[]> {
    const keys = await this.keys.published(workspaceId);
    if (keys.length > 0) return keys;
    return this.database.transaction(async (transaction) => {
      await this.workspaces.lock(transaction, workspaceId);
      return this.completed(transaction, workspaceId);
    });
  }

  async list(who: Principal, slug: string): Promise<SigningKey[]> {
    return this.published(await this.reach.workspaceId(who, slug));
  }

  async rotate(who: Principal, slug: string, revoke: boolean): Promise<SigningKey[]> {
    const id = await this.reach.workspaceId(who, slug);
    return this.audit.change(actorOf(who), async (transaction, record) => {
      const workspace = await this.workspaces.lock(transaction, id);
      const before = await this.completed(transaction, id);
      if (revoke) {
        await this.keys.deleteAll(transaction, id);
      } else {
        assertNoticeGiven(before);
        await this.keys.advance(transaction, id);
      }
      const after = await this.completed(transaction, id);
      await record(id, revoke ? 'workspace.revoke-keys' : 'workspace.rotate-keys', workspace.slug, {
        signingKey: { from: currentId(before), to: currentId(after) },
      });
      return after;
    });
  }

  /** With a current and a next key, made if they are missing. The caller holds the workspace's lock. */
  private async completed(transaction: Queryable, workspaceId: string): Promise<SigningKey[]> {
    const present = await this.keys.published(workspaceId, transaction);
    for (const state of ['current', 'next'] as const) {
      if (present.some((key) => key.state === state)) continue;
      const { publicKey, privateKey } = await generateKeyPair(SIGNING_ALGORITHM, { extractable: true });
      await this.keys.add(transaction, workspaceId, {
        state,
        publicKey: await exportJWK(publicKey),
        sealedPrivateKey: this.secrets.seal(await exportPKCS8(privateKey)),
      });
    }
    return this.keys.published(workspaceId, transaction);
  }
}
