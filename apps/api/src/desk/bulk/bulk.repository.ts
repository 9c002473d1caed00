import { Injectable } from '@nestjs/common';
import { Database, onlyRow, sqlList } from '#database';
import { OPEN_TASK_STATES } from '../../common/index.js';
import type { BulkAction } from './bulk.dto.js';

/** What an action is done to. */
export interface Target {
  taskId: string;
  /** Of a reject or an approval: the task's last event when the operator looked. */
  seenSeq?: number;
  /** Of a resend or a dismissal. */
  itemId?: string;
}

/** `$1` is the agent, `wanted.id` a task, and `$3` when the operator looked. */
const SEEN_SEQ = '(SELECT max(seq) FROM task_events WHERE task_id = wanted.id AND created_at <= $3) AS "seenSeq"';
const ITEMS = '(SELECT * FROM inbox_items WHERE task_id = wanted.id OFFSET 0) i WHERE agent_id = $1';
const FAILED = `SELECT i.id AS "itemId" FROM ${ITEMS} AND state = 'dead' AND dead_since <= $3`;

const TARGETS: Record<BulkAction, string> = {
  reject: `SELECT ${SEEN_SEQ} FROM (SELECT * FROM tasks WHERE id = wanted.id OFFSET 0) t
    WHERE agent_id = $1 AND state IN (${sqlList(OPEN_TASK_STATES)}) AND NOT answer_in_transit AND created_at <= $3
      AND NOT EXISTS (SELECT FROM ${ITEMS} AND held_for = 'taken-over' AND held_since > $3)`,
  approve: `SELECT ${SEEN_SEQ} FROM ${ITEMS}
    AND state = 'held' AND held_for IN ('approve-message', 'approve-answer') AND held_since <= $3`,
  resend: FAILED,
  dismiss: FAILED,
};

@Injectable()
export class BulkRepository {
  constructor(private readonly database: Database) {}

  /** By the database's clock, which dates all that it is compared with. Never in the future. */
  async timeOfLook(given: Date | undefined): Promise<Date> {
    const select = `SELECT least($1::timestamptz, date_trunc('milliseconds', clock_timestamp())) AS at`;
    return onlyRow(await this.database.query<{ at: Date }>(select, [given])).at;
  }

  /** Those of the tasks that the action fits now, and fitted at `asOf`, in the order given. */
  targets(action: BulkAction, agentId: string, taskIds: string[], asOf: Date): Promise<Target[]> {
    return this.database.query(
      `SELECT wanted.id AS "taskId", target.*
       FROM unnest($2::uuid[]) WITH ORDINALITY wanted(id, n), LATERAL (${TARGETS[action]}) target ORDER BY wanted.n`,
      [agentId, taskIds, asOf],
    );
  }
}
