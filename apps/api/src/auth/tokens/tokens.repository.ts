import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '#database';
import type { Caller } from '../../access/index.js';
import { CURSOR_SHAPES, decodeCursor, type Page, type PageQuery, toPage } from '../../http/index.js';
import { Token } from './token.entity.js';

const USE_TOKEN = {
  name: 'use-token',
  text: `
    WITH used AS (
      UPDATE tokens SET last_used_at = now()
      WHERE hash = $1 AND (last_used_at IS NULL OR last_used_at < now() - interval '1 minute'))
    SELECT json_strip_nulls(json_build_object(
      'kind', t.holder_kind, 'id', t.holder_id, 'credentialId', t.id, 'workspaceId', w.id, 'workspace', w.slug,
      'role', m.role, 'email', m.email, 'handle', coalesce(a.handle, g.handle),
      'paused', a.halted_at IS NOT NULL, 'maxHops', w.max_hops, 'linkAgentId', t.link_agent_id,
      'expiresAt', extract(epoch FROM t.expires_at) * 1000)) AS holder
    FROM tokens t
    JOIN workspaces w ON w.id = t.workspace_id AND w.deleted_at IS NULL
    LEFT JOIN members m ON m.id = t.holder_id
    LEFT JOIN agents a ON a.id = t.holder_id AND a.deleted_at IS NULL
    LEFT JOIN guests g ON g.id = t.holder_id
    WHERE t.hash = $1 AND coalesce(m.id, a.id, g.id) IS NOT NULL`,
};

const ENDED = `RETURNING workspace_id AS "workspaceId", holder_id AS "holderId", name`;

export type EndedToken = Pick<Token, 'workspaceId' | 'holderId' | 'name'>;

export interface ListedToken extends Pick<
  Token,
  'id' | 'name' | 'createdAt' | 'createdBy' | 'expiresAt' | 'lastUsedAt'
> {
  /** The handles of a link's agent, and of the holder if that is a guest. */
  agent: string | null;
  guest: string | null;
}

export const ANY_TOKEN_EXPIRED = '(SELECT min(expires_at) FROM tokens) <= now()';

@Injectable()
export class TokensRepository {
  constructor(private readonly database: Database) {}

  /** The living holder of the token with this hash. Notes the use. */
  async useToken(hash: string): Promise<Caller | undefined> {
    const [row] = await this.database.query<{ holder: Caller }>(USE_TOKEN, [hash]);
    return row?.holder;
  }

  add(transaction: Queryable, token: Omit<Token, 'id' | 'createdAt'>): Promise<Token> {
    return transaction.manager.save(transaction.manager.create(Token, token));
  }

  find(id: string): Promise<Token | null> {
    return this.database.manager.findOneBy(Token, { id });
  }

  /** A holder's tokens, or an agent's links. The links of a deleted agent lead nowhere, and are left out. */
  async list(
    of: { holderId: string } | { linkAgentId: string },
    { cursor, limit }: PageQuery,
  ): Promise<Page<ListedToken>> {
    const [column, id] = 'holderId' in of ? ['holder_id', of.holderId] : ['link_agent_id', of.linkAgentId];
    const rows = await this.database.query<ListedToken>(
      `SELECT t.id, t.name, t.created_at AS "createdAt", t.created_by AS "createdBy", t.expires_at AS "expiresAt",
         t.last_used_at AS "lastUsedAt", a.handle AS agent, g.handle AS guest
       FROM tokens t LEFT JOIN agents a ON a.id = t.link_agent_id AND a.deleted_at IS NULL
       LEFT JOIN guests g ON g.id = t.holder_id
       WHERE t.${column} = $1 AND (t.link_agent_id IS NULL OR a.id IS NOT NULL) AND ($2::uuid IS NULL OR t.id > $2)
       ORDER BY t.id LIMIT $3`,
      [id, decodeCursor(cursor, CURSOR_SHAPES.id), limit + 1],
    );
    return toPage(rows, limit, (token) => token.id);
  }

  /** The handle or email of a token's holder. */
  async holderName(transaction: Queryable, holderId: string): Promise<string> {
    const [row] = await transaction.query<{ name: string }>(
      'SELECT handle AS name FROM handles WHERE holder_id = $1 UNION ALL SELECT email FROM members WHERE id = $1',
      [holderId],
    );
    return row?.name ?? holderId;
  }

  deleteAgentTokensMadeBy(transaction: Queryable, memberId: string): Promise<EndedToken[]> {
    return transaction.query(`DELETE FROM tokens WHERE holder_kind = 'agent' AND created_by ->> 'id' = $1 ${ENDED}`, [
      memberId,
    ]);
  }

  deleteOthersOf(transaction: Queryable, holderId: string, keptId: string | null): Promise<EndedToken[]> {
    return transaction.query(`DELETE FROM tokens WHERE holder_id = $1 AND id IS DISTINCT FROM $2 ${ENDED}`, [
      holderId,
      keptId,
    ]);
  }

  deleteExpired(transaction: Queryable, limit: number): Promise<EndedToken[]> {
    return transaction.query(
      `DELETE FROM tokens WHERE id = ANY (ARRAY(
         SELECT id FROM tokens WHERE expires_at <= now() LIMIT $1 FOR UPDATE SKIP LOCKED)) ${ENDED}`,
      [limit],
    );
  }

  async delete(
    transaction: Queryable,
    which: { id: string } | { holderId: string } | { workspaceId: string },
  ): Promise<void> {
    await transaction.manager.delete(Token, which);
  }
}
