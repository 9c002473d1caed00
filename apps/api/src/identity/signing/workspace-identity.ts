import { createPrivateKey, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { SignJWT } from 'jose';
import { LRUCache } from 'lru-cache';
import { Signals } from '#database';
import { WORKSPACE_SUBJECT } from '#protocol';
import { AccessCache } from '../../access/index.js';
import { notFound, SecretBox } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { issuerOf } from '../../workspaces/index.js';
import { SIGNING_ALGORITHM, type SigningKey, TOKEN_SECONDS } from './signing-key.js';
import { SigningKeysService } from './signing-keys.service.js';

/** The rest of a token's life is for a slow request and a partner's fast clock. */
const REUSE_MS = (TOKEN_SECONDS * 1000) / 2;

/** Signs the tokens with which a workspace proves who it is to another server. */
@Injectable()
export class WorkspaceIdentity {
  private readonly currentKeys: AccessCache<SigningKey>;
  private readonly tokens = new LRUCache<string, string>({ max: 10_000, ttl: REUSE_MS });

  constructor(
    signals: Signals,
    keys: SigningKeysService,
    private readonly settings: Settings,
    private readonly secrets: SecretBox,
  ) {
    this.currentKeys = new AccessCache(signals, async (workspaceId) =>
      (await keys.published(workspaceId)).find(({ state }) => state === 'current'),
    );
  }

  /** Ask for each request. It may query the database, so do not call it inside a transaction. */
  async tokenFor(workspaceId: string, audience: string): Promise<string> {
    const key = await this.currentKeys.get(workspaceId);
    if (!key?.sealedPrivateKey) throw notFound('workspace');
    const use = `${key.id} ${audience}`;
    const fresh = this.tokens.get(use);
    if (fresh) return fresh;
    const now = Math.floor(Date.now() / 1000);
    const token = await new SignJWT({
      iss: issuerOf(this.settings, workspaceId),
      sub: WORKSPACE_SUBJECT,
      aud: audience,
      iat: now,
      exp: now + TOKEN_SECONDS,
      jti: randomUUID(),
    })
      .setProtectedHeader({ alg: SIGNING_ALGORITHM, kid: key.id, typ: 'JWT' })
      .sign(createPrivateKey(this.secrets.open(key.sealedPrivateKey)));
    this.tokens.set(use, token);
    return token;
  }
}
