import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import type { Refusal } from '../../inbox/index.js';
import { type SenderColumns, senderColumns } from '../senders.js';

export const KEPT_FOR_EACH_AGENT = 200;

export interface RefusalRow extends SenderColumns {
  id: string;
  reason: string;
  parentTaskId: string | null;
  count: number;
  lastAt: Date;
}

@Injectable()
export class RefusalsRepository {
  constructor(private readonly database: Database) {}

  /** Adds to the counts, then keeps only each agent's latest. */
  async add(refusals: (Refusal & { count: number })[]): Promise<void> {
    const agentIds = [...new Set(refusals.map(({ agentId }) => agentId))];
    await this.database.transaction(async (transaction) => {
      await transaction.query(
        `INSERT INTO refusal_counts AS old (agent_id, sender_key, reason, caller_id, sender, parent_task_id, count, last_at)
         SELECT a.id, coalesce(r."callerId"::text, ''), r.reason, r."callerId", r.from, r."parentTaskId", r.count, now()
         FROM json_to_recordset($1) AS r("agentId" uuid, "callerId" uuid, reason text, "from" json, "parentTaskId" uuid, count integer)
         JOIN agents a ON a.id = r."agentId" AND a.deleted_at IS NULL ORDER BY 1, 2, 3
         ON CONFLICT (agent_id, sender_key, reason) DO UPDATE
         SET count = old.count + excluded.count, last_at = excluded.last_at, parent_task_id = excluded.parent_task_id`,
        [JSON.stringify(refusals)],
      );
      await transaction.query(
        `DELETE FROM refusal_counts WHERE id = ANY (ARRAY(
           SELECT id FROM refusal_counts WHERE id = ANY (ARRAY(
             SELECT old.id FROM unnest($1::uuid[]) agent, LATERAL (
               SELECT id FROM refusal_counts WHERE agent_id = agent ORDER BY last_at DESC, count DESC OFFSET $2) old))
           FOR UPDATE SKIP LOCKED))`,
        [agentIds, KEPT_FOR_EACH_AGENT],
      );
    });
  }

  latestFirst(agentId: string): Promise<RefusalRow[]> {
    return this.database.query(
      `SELECT r.id, r.reason, r.parent_task_id AS "parentTaskId", r.count::float8, r.last_at AS "lastAt", ${senderColumns('r')}
       FROM refusal_counts r WHERE agent_id = $1 ORDER BY last_at DESC, id LIMIT $2`,
      [agentId, KEPT_FOR_EACH_AGENT],
    );
  }

  async deleteQuietFor(days: number): Promise<void> {
    await this.database.query('DELETE FROM refusal_counts WHERE last_at < now() - make_interval(days => $1)', [days]);
  }
}
