import { Injectable } from '@nestjs/common';
import { Database, NIL_ID, onlyRow } from '#database';
import type { Indexable } from '../index-keys.js';
import { TASK_FACTS } from '../task-search.repository.js';

export interface DueTask extends Omit<Indexable, 'text'> {
  bytes: number;
  lastSeq: number;
  createdAt: Date;
  statusAt: Date;
}

export interface Entry extends Pick<DueTask, 'id' | 'agentId' | 'lastSeq' | 'createdAt' | 'statusAt'> {
  keys: string;
}

const DUE_TASK = `${TASK_FACTS}, t.agent_id AS "agentId", t.last_seq AS "lastSeq", t.created_at AS "createdAt",
  t.status_at AS "statusAt"`;

const OTHER_WRITERS = `pg_stat_activity WHERE datname = current_database() AND backend_xid IS NOT NULL
  AND backend_type = 'client backend' AND pid <> pg_backend_pid()`;

@Injectable()
export class IndexRepository {
  constructor(private readonly database: Database) {}

  /**
   * A time before which every change of a task has committed: a change takes its locks and then reads the clock. The
   * second lets a quick task finish, so that it is indexed once.
   */
  async settledUntil(): Promise<Date> {
    const settled = `SELECT least(now(), min(xact_start)) - interval '1 second' AS at FROM ${OTHER_WRITERS}`;
    return onlyRow(await this.database.query<{ at: Date }>(settled)).at;
  }

  agentsAfter(id: string, changedBefore: Date, limit: number): Promise<{ id: string; isBehind: boolean }[]> {
    return this.database.query(
      `SELECT id, EXISTS (SELECT FROM unindexed_tasks(a.id, $2, 1)) AS "isBehind"
       FROM (SELECT id FROM agents WHERE id > $1 AND deleted_at IS NULL ORDER BY id LIMIT $3) a ORDER BY id`,
      [id, changedBefore, limit],
    );
  }

  /** Each caller's in the order of their change. */
  due(agentId: string, changedBefore: Date, limit: number): Promise<DueTask[]> {
    return this.database.query(`SELECT ${DUE_TASK} FROM unindexed_tasks($1, $2, $3) t`, [
      agentId,
      changedBefore,
      limit,
    ]);
  }

  /** Any agent's, by ID. */
  tasksAfter(id: string, limit: number): Promise<(DueTask & { isMissed: boolean })[]> {
    return this.database.query(
      `SELECT ${DUE_TASK}, t.last_seq IS DISTINCT FROM (SELECT last_seq FROM search_entries WHERE task_id = t.id)
         AND (SELECT deleted_at IS NULL FROM agents WHERE id = t.agent_id) AS "isMissed"
       FROM tasks t WHERE t.id > $1 ORDER BY t.id LIMIT $2`,
      [id, limit],
    );
  }

  /**
   * Writes entries, and moves each caller's progress to its task among `reached`, together. Neither ever goes back, so
   * two processes may do the same work. Returns whether anyone else was writing to the database.
   */
  async write(entries: Entry[], reached: DueTask[]): Promise<boolean> {
    const places = reached.map(({ agentId, callerId, statusAt, id }) => ({ agentId, callerId, statusAt, id }));
    const rows = await this.database.query<{ busy: boolean }>(
      `WITH given AS (
         SELECT * FROM json_to_recordset($1)
           AS (id uuid, "agentId" uuid, "lastSeq" integer, "createdAt" timestamptz, "statusAt" timestamptz, keys text)),
       -- This lock keeps a task from being deleted, and from nothing else.
       living AS (SELECT t.id FROM given, LATERAL (SELECT id FROM tasks WHERE id = given.id FOR KEY SHARE) t),
       written AS (
         INSERT INTO search_entries AS old (task_id, agent_id, last_seq, created_at, status_at, keys)
         SELECT id, "agentId", "lastSeq", "createdAt", "statusAt", array_to_tsvector(string_to_array(keys, ' '))
         FROM given WHERE id = ANY (ARRAY(TABLE living)) ORDER BY id
         ON CONFLICT (task_id) DO UPDATE
         SET last_seq = excluded.last_seq, status_at = excluded.status_at, keys = excluded.keys
         WHERE old.last_seq < excluded.last_seq),
       moved AS (
         INSERT INTO search_progress AS old (agent_id, caller_id, status_at, task_id)
         SELECT "agentId", coalesce("callerId", '${NIL_ID}'), "statusAt", id
         FROM json_to_recordset($2) AS place("agentId" uuid, "callerId" uuid, "statusAt" timestamptz, id uuid)
         WHERE EXISTS (SELECT FROM agents WHERE id = "agentId" AND deleted_at IS NULL) ORDER BY 2
         ON CONFLICT (agent_id, caller_id) DO UPDATE SET status_at = excluded.status_at, task_id = excluded.task_id
         WHERE (old.status_at, old.task_id) < (excluded.status_at, excluded.task_id))
       SELECT EXISTS (SELECT FROM ${OTHER_WRITERS}) AS busy`,
      [JSON.stringify(entries), JSON.stringify(places)],
    );
    return onlyRow(rows).busy;
  }
}
