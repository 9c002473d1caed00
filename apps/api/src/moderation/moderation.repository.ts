import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import type { Sender } from '#protocol';
import { CURSOR_SHAPES, decodeCursor, type Page, type PageQuery, toPage } from '../http/index.js';
import type { Moderation } from './moderation-settings.js';
import type { Finding } from './rule-set.js';

export const DIRECTIONS = ['input', 'output'] as const;
export type Direction = (typeof DIRECTIONS)[number];

interface Blocked extends Finding {
  direction: Direction;
  from: Sender;
  to: Sender;
  text: string;
}

export type BlockedMessage = Blocked & { id: string; createdAt: Date };

@Injectable()
export class ModerationRepository {
  constructor(private readonly database: Database) {}

  /** Which of these hashes are those of a token, a link or a key. */
  async issuedAmong(hashes: string[]): Promise<Set<string>> {
    const rows = await this.database.query<{ hash: string }>(
      `SELECT hash FROM tokens WHERE hash = ANY ($1) UNION ALL SELECT hash FROM api_keys WHERE hash = ANY ($1)
       UNION ALL SELECT jsonb_object_keys(replaced_hashes) FROM api_keys WHERE replaced_hashes ?| $1`,
      [hashes],
    );
    return new Set(rows.map((row) => row.hash));
  }

  async rulesOf(workspaceId: string): Promise<Moderation | null> {
    const [row] = await this.database.query<{ moderation: Moderation | null }>(
      'SELECT moderation FROM workspaces WHERE id = $1',
      [workspaceId],
    );
    return row?.moderation ?? null;
  }

  async addBlocked(
    blocked: Blocked & { workspaceId: string; agentId: string | null; keyId?: string | null },
  ): Promise<void> {
    const { workspaceId, agentId, direction, rule, matched, from, to, text, keyId } = blocked;
    const [key] = keyId
      ? await this.database.query<{ name: string }>('SELECT name FROM api_keys WHERE id = $1', [keyId])
      : [];
    const parties = [from, to].map((party) => (party.kind === 'key' ? { ...party, name: key?.name } : party));
    await this.database.query(
      `INSERT INTO blocked_messages (workspace_id, agent_id, direction, rule, matched, sender, recipient, content)
       VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
      [workspaceId, agentId, direction, rule, matched, ...[...parties, text].map((value) => JSON.stringify(value))],
    );
  }

  async listBlocked(workspaceId: string, { cursor, limit }: PageQuery): Promise<Page<BlockedMessage>> {
    const rows = await this.database.query<BlockedMessage>(
      `SELECT id, direction, rule, matched, sender AS "from", recipient AS "to", content AS text,
         created_at AS "createdAt"
       FROM blocked_messages WHERE workspace_id = $1 AND ($2::bigint IS NULL OR id < $2) ORDER BY id DESC LIMIT $3`,
      [workspaceId, decodeCursor(cursor, CURSOR_SHAPES.number), limit + 1],
    );
    return toPage(rows, limit, (row) => row.id);
  }

  async deleteOldBlocked(days: number, limit: number): Promise<number> {
    const deleted = await this.database.query(
      `DELETE FROM blocked_messages WHERE id = ANY (ARRAY(
         SELECT id FROM blocked_messages WHERE created_at < now() - $1 * interval '24 hours' LIMIT $2)) RETURNING 1`,
      [days, limit],
    );
    return deleted.length;
  }
}
