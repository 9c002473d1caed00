import { Injectable } from '@nestjs/common';
import { Database, type Queryable, sqlList } from '#database';
import { ANSWERABLE_ITEM_STATES } from '../../common/index.js';
import type { FaultNote } from '../changing/item-draft.js';

const RESTING = `FROM inbox_items WHERE agent_id = h.agent_id AND state = 'resting' AND failed_at IS NOT NULL`;

export const ANY_RESTING = `EXISTS (SELECT FROM agent_health h WHERE EXISTS (SELECT ${RESTING} OFFSET 0))`;

/** Those that failed before something happened that may have mended their answerer. */
const MENDED = `
  SELECT i.id FROM unnest(ARRAY['answerer', 'unclear', 'silent']) whose, LATERAL (
    SELECT id ${RESTING} AND fault = whose
      AND failed_at < greatest(h.retried_at, CASE WHEN whose <> 'silent' THEN greatest(h.succeeded_at, a.changed_at) END)
    ORDER BY failed_at LIMIT $1) i`;

/** After a rest, the one that failed longest ago, unless another is being tried again already. */
const NEXT_TRY = `
  SELECT i.id FROM unnest(ARRAY['answerer', 'unclear']) whose, LATERAL (
    SELECT id, failed_at ${RESTING} AND fault = whose ORDER BY failed_at LIMIT 1) i
  WHERE h.rest_ends_at <= now() AND NOT EXISTS (
    SELECT FROM inbox_items WHERE agent_id = h.agent_id AND state IN (${sqlList(ANSWERABLE_ITEM_STATES)})
      AND failed_at IS NOT NULL OFFSET 0)
  ORDER BY i.failed_at LIMIT 1`;

@Injectable()
export class RestsRepository {
  constructor(private readonly database: Database) {}

  /** Resting items that are to be offered again: of one agent, or of all. */
  due(limit: number, agentId?: string): Promise<{ agentId: string; itemId: string }[]> {
    return this.database.query(
      `SELECT h.agent_id AS "agentId", due.id AS "itemId"
       FROM agent_health h JOIN agents a ON a.id = h.agent_id, LATERAL ((${MENDED}) UNION (${NEXT_TRY})) due
       WHERE ($2::uuid IS NULL OR h.agent_id = $2) AND EXISTS (SELECT ${RESTING} OFFSET 0) LIMIT $1`,
      [limit, agentId],
    );
  }

  async noteFailure(agentId: string, { fault, reason, detail, retryAfterSeconds }: FaultNote): Promise<void> {
    await this.database.query('SELECT begin_rest(a, $2, $3, $4, $5) FROM agents a WHERE id = $1', [
      agentId,
      fault,
      reason,
      detail,
      retryAfterSeconds,
    ]);
  }

  async noteSuccess(agentId: string): Promise<void> {
    await this.database.query('UPDATE agent_health SET succeeded_at = clock_timestamp() WHERE agent_id = $1', [
      agentId,
    ]);
  }

  async noteRetry(transaction: Queryable, agentId: string): Promise<void> {
    await transaction.query('UPDATE agent_health SET retried_at = clock_timestamp() WHERE agent_id = $1', [agentId]);
  }
}
