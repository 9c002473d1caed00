import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import type { TaskState, Trust } from '#protocol';
import type { TaskEvent } from '../../tasks/index.js';

export interface Position {
  at: Date;
  id: string;
}

export interface Candidate extends Position {
  state: TaskState;
  trust: Trust;
  bytes: number;
  handle: string | null;
}

const CANDIDATE = `t.id, t.state, trust_mark(t.trust, t.relayed_from_seq) AS trust, t.bytes, t.sender->>'handle' AS handle`;
const START = ['infinity', 'ffffffff-ffff-ffff-ffff-ffffffffffff'];
const boundOf = (before: Position | undefined) => (before ? [before.at, before.id] : START);

/** Each read follows an index and stops at its limit, so the size of the inbox does not matter. */
@Injectable()
export class TaskSearchRepository {
  constructor(private readonly database: Database) {}

  /** Merges one range of `tasks_by_state` for each state and trust, and of `tasks_relayed`. */
  newest(
    agentId: string,
    states: TaskState[],
    trusts: Trust[],
    before: Position | undefined,
    limit: number,
  ): Promise<Candidate[]> {
    return this.database.query(
      `SELECT ${CANDIDATE}, t.created_at AS at FROM (
         SELECT ranged.* FROM unnest($2::text[]) one_state, unnest($3::text[]) one_trust, LATERAL (
           (SELECT id, created_at FROM tasks
            WHERE agent_id = $1 AND state = one_state AND trust = one_trust AND (created_at, id) < ($4, $5)
            ORDER BY created_at DESC, id DESC LIMIT $6)
           UNION ALL
           (SELECT id, created_at FROM tasks
            WHERE $3 = '{outside}' AND agent_id = $1 AND state = one_state AND relayed_from_seq IS NOT NULL
              AND (created_at, id) < ($4, $5)
            ORDER BY created_at DESC, id DESC LIMIT $6)) ranged
         ORDER BY created_at DESC, id DESC LIMIT $6) merged
       CROSS JOIN LATERAL (SELECT * FROM tasks WHERE id = merged.id OFFSET 0) t
       ORDER BY merged.created_at DESC, merged.id DESC`,
      [agentId, states, trusts, ...boundOf(before), limit],
    );
  }

  /** One caller's tasks, by their last change, as `tasks_by_caller` has them. Null is the anonymous caller. */
  ofCaller(
    agentId: string,
    callerId: string | null,
    before: Position | undefined,
    limit: number,
  ): Promise<Candidate[]> {
    return this.database.query(
      `SELECT ${CANDIDATE}, t.status_at AS at FROM tasks t
       WHERE agent_id = $1 AND (caller_id = $2 OR ($2 IS NULL AND caller_id IS NULL)) AND (status_at, id) < ($3, $4)
       ORDER BY caller_id DESC, status_at DESC, id DESC LIMIT $5`,
      [agentId, callerId, ...boundOf(before), limit],
    );
  }

  /** The living agent or guest with this handle, or the workspace's member with this email. */
  async callerNamed(name: string, workspaceId: string): Promise<string | undefined> {
    const [caller] = await this.database.query<{ id: string }>(
      `SELECT holder_id AS id FROM handles WHERE handle = $1 AND holder_id IS NOT NULL
       UNION ALL SELECT id FROM members WHERE workspace_id = $2 AND email = $1`,
      [name, workspaceId],
    );
    return caller?.id;
  }

  content(taskIds: string[]): Promise<(Pick<TaskEvent, 'message' | 'artifacts'> & { taskId: string })[]> {
    return this.database.query(
      `SELECT e.* FROM unnest($1::uuid[]) wanted, LATERAL (
         SELECT task_id AS "taskId", message, artifacts FROM task_events WHERE task_id = wanted ORDER BY seq) e`,
      [taskIds],
    );
  }
}
