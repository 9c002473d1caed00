import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { CURSOR_SHAPES, decodeCursor, type Page, toPage } from '../../http/index.js';
import type { CredentialQuery, CredentialView } from './credential.dto.js';

/** Members' own tokens are left out: they go with their holder. An expired key is in, since it can be extended. */
const OF_WORKSPACE = `
  SELECT t.id, CASE WHEN link_agent_id IS NULL THEN holder_kind ELSE 'link' END AS kind, t.name, h.handle AS holder,
    t.created_at, created_by, expires_at, last_used_at
  FROM tokens t JOIN handles h USING (holder_id)
  WHERE t.workspace_id = $1
    AND (link_agent_id IS NULL OR EXISTS (SELECT FROM agents WHERE id = link_agent_id AND deleted_at IS NULL))
  UNION ALL
  SELECT id, 'key', name, NULL, created_at, created_by, expires_at,
    (SELECT max(last_used_at) FROM api_key_usage WHERE key_id = k.id)
  FROM api_keys k WHERE workspace_id = $1 AND revoked_at IS NULL`;

const ORPHANED = `(created_by IS NULL OR (created_by ->> 'kind' = 'member'
  AND NOT EXISTS (SELECT FROM members m WHERE m.id = (created_by ->> 'id')::uuid AND m.role <> 'member')))`;

@Injectable()
export class CredentialsRepository {
  constructor(private readonly database: Database) {}

  async list(
    workspaceId: string,
    { orphaned = false, cursor, limit }: CredentialQuery,
    makerId?: string,
  ): Promise<Page<CredentialView>> {
    const rows = await this.database.query<CredentialView>(
      `SELECT id, kind, name, holder, created_at AS "createdAt", created_by AS "createdBy", expires_at AS "expiresAt",
         last_used_at AS "lastUsedAt"
       FROM (${OF_WORKSPACE}) credentials
       WHERE ($2::text IS NULL OR created_by ->> 'id' = $2) AND (NOT $3 OR ${ORPHANED}) AND ($4::uuid IS NULL OR id > $4)
       ORDER BY id LIMIT $5`,
      [workspaceId, makerId, orphaned, decodeCursor(cursor, CURSOR_SHAPES.id), limit + 1],
    );
    return toPage(rows, limit, (credential) => credential.id);
  }
}
