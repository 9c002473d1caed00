import { Injectable } from '@nestjs/common';
import { Database, NIL_ID, onlyRow, sqlList } from '#database';
import { TRUST_MARKS } from '#protocol';
import { FINISHED_TASK_STATES } from '../../common/index.js';

/** One stretch of the index `tasks_by_state`. */
export interface TaskRange {
  agentId: string;
  state: string;
  trust: string;
}

export interface TaskPosition {
  id: string;
  createdAt: Date;
}

@Injectable()
export class RetentionRepository {
  constructor(private readonly database: Database) {}

  /** By the database's clock, and in hours: a day may have 23, and repeats are known for 24. */
  async cutOff(days: number): Promise<Date> {
    const rows = await this.database.query<{ at: Date }>('SELECT now() - make_interval(hours => 24 * $1) AS at', [
      days,
    ]);
    return onlyRow(rows).at;
  }

  async agentIds(): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>('SELECT id FROM agents WHERE deleted_at IS NULL');
    return rows.map((row) => row.id);
  }

  finishedRanges(agentId: string, before: Date): Promise<TaskRange[]> {
    return this.database.query(
      `SELECT $1::uuid AS "agentId", finished AS state, any_trust AS trust
       FROM unnest(ARRAY[${sqlList(FINISHED_TASK_STATES)}]) finished,
         unnest(ARRAY[${sqlList(TRUST_MARKS)}]) any_trust,
         LATERAL (
           SELECT FROM tasks WHERE agent_id = $1 AND state = finished AND trust = any_trust AND created_at < $2
           ORDER BY created_at LIMIT 1) oldest`,
      [agentId, before],
    );
  }

  tasksMadeBefore(range: TaskRange, before: Date, limit: number, after?: TaskPosition): Promise<TaskPosition[]> {
    return this.database.query(
      `SELECT id, created_at AS "createdAt" FROM tasks
       WHERE agent_id = $1 AND state = $2 AND trust = $3 AND created_at < $4 AND (created_at, id) > ($5, $6)
       ORDER BY created_at, id LIMIT $7`,
      [range.agentId, range.state, range.trust, before, after?.createdAt ?? '-infinity', after?.id ?? NIL_ID, limit],
    );
  }
}
