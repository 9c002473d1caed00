import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '#database';
import { RETIRED_SECONDS, type SigningKey } from './signing-key.js';

@Injectable()
export class SigningKeysRepository {
  constructor(private readonly database: Database) {}

  /** The next key, the current one, and then the retired ones, newest first. */
  published(workspaceId: string, from: Queryable = this.database): Promise<SigningKey[]> {
    return from.query(
      `SELECT k.id, state, public_key AS "publicKey", sealed_private_key AS "sealedPrivateKey",
         k.created_at AS "createdAt", published_until AS "publishedUntil"
       FROM signing_keys k JOIN workspaces w ON w.id = k.workspace_id
       WHERE w.id = $1 AND w.deleted_at IS NULL AND (published_until IS NULL OR published_until > now())
       ORDER BY published_until DESC, state DESC`,
      [workspaceId],
    );
  }

  async add(
    transaction: Queryable,
    workspaceId: string,
    key: Pick<SigningKey, 'state' | 'publicKey' | 'sealedPrivateKey'>,
  ): Promise<void> {
    await transaction.query(
      'INSERT INTO signing_keys (workspace_id, state, public_key, sealed_private_key) VALUES ($1, $2, $3, $4)',
      [workspaceId, key.state, JSON.stringify(key.publicKey), key.sealedPrivateKey],
    );
  }

  /** Retires the current key, and puts the next in its place. */
  async advance(transaction: Queryable, workspaceId: string): Promise<void> {
    await transaction.query('DELETE FROM signing_keys WHERE workspace_id = $1 AND published_until <= now()', [
      workspaceId,
    ]);
    await transaction.query(
      `UPDATE signing_keys
       SET state = 'retired', sealed_private_key = NULL, published_until = now() + make_interval(secs => $2)
       WHERE workspace_id = $1 AND state = 'current'`,
      [workspaceId, RETIRED_SECONDS],
    );
    await transaction.query(`UPDATE signing_keys SET state = 'current' WHERE workspace_id = $1 AND state = 'next'`, [
      workspaceId,
    ]);
  }

  async deleteAll(transaction: Queryable, workspaceId: string): Promise<void> {
    await transaction.query('DELETE FROM signing_keys WHERE workspace_id = $1', [workspaceId]);
  }
}
