import { Injectable } from '@nestjs/common';
import { ArrayContains, IsNull, type SelectQueryBuilder } from 'typeorm';
import { Database, type Queryable } from '#database';
import { notFound } from '../common/index.js';
import { decodeTimedCursor, type Page, timedPosition, toPage } from '../http/index.js';
import type { ApiKeyQuery } from './api-key.dto.js';
import { ApiKey, type ApiKeyColumns } from './api-key.entity.js';

export interface KeyBlock {
  keyId: string;
  handle: string;
}

function keys(from: Queryable, where: object): SelectQueryBuilder<ApiKey> {
  return from.manager
    .createQueryBuilder(ApiKey, 'key')
    .innerJoinAndSelect('key.workspace', 'workspace', 'workspace.deletedAt IS NULL')
    .where(where);
}

/** Finds keys with their workspace, revoked ones too. */
@Injectable()
export class ApiKeysRepository {
  constructor(private readonly database: Database) {}

  async find(id: string): Promise<ApiKey | undefined> {
    return (await keys(this.database, { id }).getOne()) ?? undefined;
  }

  /** By its secret, or by one that a rotation replaced. */
  async findByHash(hash: string): Promise<ApiKey | undefined> {
    return (await keys(this.database, { hash }).orWhere('key.replacedHashes ? :hash', { hash }).getOne()) ?? undefined;
  }

  /** Locks a workspace's keys that are not revoked, or only those that list the agent `handle`. */
  lockAll(transaction: Queryable, workspaceId: string, handle?: string): Promise<ApiKey[]> {
    return transaction.manager.find(ApiKey, {
      where: { workspaceId, revokedAt: IsNull(), ...(handle && { agents: ArrayContains([handle]) }) },
      order: { id: 'ASC' },
      lock: { mode: 'for_no_key_update' },
    });
  }

  /** Those that are not revoked. */
  all(transaction: Queryable, workspaceId: string): Promise<ApiKey[]> {
    return transaction.manager.find(ApiKey, { where: { workspaceId, revokedAt: IsNull() }, order: { id: 'ASC' } });
  }

  /** Whatever changes a key's budget, invocations or memory takes this lock first. */
  async lock(transaction: Queryable, id: string): Promise<ApiKey> {
    const key = await transaction.manager.findOne(ApiKey, { where: { id }, lock: { mode: 'for_no_key_update' } });
    if (!key) throw notFound('API key');
    return key;
  }

  async list(workspaceId: string, { cursor, limit, revoked }: ApiKeyQuery): Promise<Page<ApiKey>> {
    const before = decodeTimedCursor(cursor);
    const query = keys(this.database, { workspaceId }).andWhere(`key.revokedAt IS ${revoked ? 'NOT NULL' : 'NULL'}`);
    if (before) query.andWhere('(key.createdAt, key.id) < (:at, :id)', before);
    const rows = await query
      .orderBy({ 'key.createdAt': 'DESC', 'key.id': 'DESC' })
      .limit(limit + 1)
      .getMany();
    return toPage(rows, limit, (key) => timedPosition(key.createdAt, key.id));
  }

  async add(transaction: Queryable, columns: ApiKeyColumns): Promise<void> {
    await transaction.manager.insert(ApiKey, columns);
  }

  async update(transaction: Queryable, id: string, columns: ApiKeyColumns): Promise<void> {
    await transaction.manager.update(ApiKey, { id }, columns);
  }

  /** Which of a workspace's agents have blocked which key. */
  blocksIn(workspaceId: string): Promise<KeyBlock[]> {
    return this.database.query(
      `SELECT sender ->> 'id' AS "keyId", handle FROM agents, json_array_elements(blocked_senders) sender
       WHERE workspace_id = $1 AND deleted_at IS NULL AND sender ->> 'kind' = 'key' ORDER BY handle`,
      [workspaceId],
    );
  }
}
