import { Injectable } from '@nestjs/common';
import { Database, NIL_ID } from '#database';
import type { TimedPlace } from '../../http/index.js';
import { ITEM_COLUMNS, type ItemWithSender } from '../item-preview.js';
import { type AttentionCount, type AttentionReason, COUNTED_ITEMS } from './attention.dto.js';

export interface AttentionRow extends ItemWithSender {
  agent: string;
  reason: AttentionReason;
  since: Date;
}

export interface AttentionRange {
  workspaceId: string;
  agentId: string | undefined;
  reasons: readonly AttentionReason[];
  after: TimedPlace | undefined;
}

/** Each read is one range of `inbox_items_held` and one of `inbox_items_dead` for each agent, cut off at a limit. */
@Injectable()
export class AttentionRepository {
  constructor(private readonly database: Database) {}

  oldestFirst({ workspaceId, agentId, reasons, after }: AttentionRange, limit: number): Promise<AttentionRow[]> {
    return this.database.query(
      `SELECT waiting.agent, waiting.reason, waiting.since, ${ITEM_COLUMNS} FROM (
         SELECT a.handle AS agent, ranged.* FROM agents a, LATERAL (
           (SELECT id, held_for AS reason, held_since AS since FROM inbox_items
            WHERE agent_id = a.id AND state = 'held' AND held_for = ANY ($3)
              AND held_since >= $4 AND (held_since, id) > ($4, $5)
            ORDER BY held_since, id LIMIT $6)
           UNION ALL
           (SELECT id, 'failed', dead_since FROM inbox_items
            WHERE agent_id = a.id AND state = 'dead' AND 'failed' = ANY ($3) AND (dead_since, id) > ($4, $5)
            ORDER BY dead_since, id LIMIT $6)) ranged
         WHERE a.workspace_id = $1 AND ($2::uuid IS NULL OR a.id = $2) AND a.deleted_at IS NULL
         ORDER BY since, id LIMIT $6) waiting
       CROSS JOIN LATERAL (SELECT * FROM inbox_items WHERE id = waiting.id OFFSET 0) i
       LEFT JOIN LATERAL (SELECT * FROM tasks WHERE id = i.task_id OFFSET 0) t ON true
       ORDER BY waiting.since, waiting.id`,
      [workspaceId, agentId, reasons, after?.at ?? '-infinity', after?.id ?? NIL_ID, limit],
    );
  }

  counts(workspaceId: string): Promise<AttentionCount[]> {
    return this.database.query(
      `SELECT a.handle AS agent, reason, count(*)::integer FROM agents a, LATERAL (
         (SELECT held_for AS reason FROM inbox_items WHERE agent_id = a.id AND state = 'held' ORDER BY held_since LIMIT $2)
         UNION ALL
         (SELECT 'failed' FROM inbox_items WHERE agent_id = a.id AND state = 'dead' ORDER BY dead_since LIMIT $2)) ranged
       WHERE a.workspace_id = $1 AND a.deleted_at IS NULL
       GROUP BY a.id, reason ORDER BY a.handle, reason`,
      [workspaceId, COUNTED_ITEMS],
    );
  }
}
