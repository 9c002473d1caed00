import { Injectable } from '@nestjs/common';
import { Database, onlyRow } from '#database';
import { STORED_TASK_STATES } from '../../common/index.js';
import type { TimedPlace } from '../../http/index.js';
import { TRUST_MARKS } from '#protocol';
import type { Facts, TaskFilter } from './task-filter.js';

/** With more tasks than this still to be indexed, a search goes through the inbox in order. */
const MOST_UNINDEXED = 10_000;

export interface Candidate extends TimedPlace, Facts {
  contextId: string;
  bytes: number;
  /** By its entry in the index, if that is up to date. */
  ruledOut: boolean;
}

/** Selects a `Candidate`, but for `at` and `ruledOut`, from `tasks t`. */
export const TASK_FACTS = `t.id, t.state, trust_mark(t.trust, t.relayed_from_seq) AS trust, t.bytes,
  t.caller_id AS "callerId", t.sender->>'handle' AS handle, t.context_id AS "contextId"`;

const START = ['infinity', 'ffffffff-ffff-ffff-ffff-ffffffffffff'];
const boundOf = (before: TimedPlace | undefined) => (before ? [before.at, before.id] : START);

/** One caller's tasks are listed by their last change, as `tasks_by_caller` has them. */
const isByChange = ({ callerId }: TaskFilter) => callerId !== undefined;
const orderOf = (filter: TaskFilter) => (isByChange(filter) ? 'status_at' : 'created_at');

/** Merges one range of `tasks_by_state` for each state and trust, and of `tasks_relayed`. */
const NEWEST = `
  SELECT ranged.id FROM unnest($6::text[]) one_state, unnest($7::text[]) one_trust, LATERAL (
    (SELECT id, created_at FROM tasks
     WHERE agent_id = $1 AND state = one_state AND trust = one_trust AND (created_at, id) < ($2, $3)
     ORDER BY created_at DESC, id DESC LIMIT $4)
    UNION ALL
    (SELECT id, created_at FROM tasks
     WHERE $7 = '{outside}' AND agent_id = $1 AND state = one_state AND relayed_from_seq IS NOT NULL
       AND (created_at, id) < ($2, $3)
     ORDER BY created_at DESC, id DESC LIMIT $4)) ranged
  ORDER BY created_at DESC, id DESC LIMIT $4`;

const OF_CALLER = `
  SELECT id FROM tasks
  WHERE agent_id = $1 AND (caller_id = $6 OR ($6 IS NULL AND caller_id IS NULL)) AND (status_at, id) < ($2, $3)
  ORDER BY caller_id DESC, status_at DESC, id DESC LIMIT $4`;

/** Reads all that is held, which is no more than people have yet to deal with. */
const heldBy = (order: string) => `
  SELECT t.id FROM inbox_items i, LATERAL (SELECT id, ${order} AS at FROM tasks WHERE id = i.task_id OFFSET 0) t
  WHERE i.agent_id = $1 AND i.state = 'held' AND i.held_for = ANY ($6) AND (t.at, t.id) < ($2, $3)
  ORDER BY t.at DESC, t.id DESC LIMIT $4`;

function narrowestSource(filter: TaskFilter): [sql: string, ...values: unknown[]] {
  const { heldFor, callerId, states = STORED_TASK_STATES, trust } = filter;
  if (heldFor) return [heldBy(orderOf(filter)), heldFor];
  if (callerId !== undefined) return [OF_CALLER, callerId];
  return [NEWEST, states, trust ? [trust] : TRUST_MARKS];
}

@Injectable()
export class TaskSearchRepository {
  constructor(private readonly database: Database) {}

  /** The next tasks in the list's order. It stops at its limit, so the size of the inbox does not matter. */
  inOrder(filter: TaskFilter, before: TimedPlace | undefined, limit: number): Promise<Candidate[]> {
    const [source, ...values] = narrowestSource(filter);
    return this.database.query(
      `SELECT ${TASK_FACTS}, t.${orderOf(filter)} AS at, $5::tsquery IS NOT NULL
         AND (SELECT keys @@ $5 FROM search_entries WHERE task_id = t.id AND last_seq = t.last_seq) IS FALSE AS "ruledOut"
       FROM (${source}) listed CROSS JOIN LATERAL (SELECT * FROM tasks WHERE id = listed.id OFFSET 0) t
       ORDER BY at DESC, t.id DESC`,
      [filter.agentId, ...boundOf(before), limit, filter.keys ?? null, ...values],
    );
  }

  /** The next tasks that the index does not rule out, however far apart. Undefined if it cannot help. */
  async fromIndex(filter: TaskFilter, before: TimedPlace | undefined, limit: number): Promise<Candidate[] | undefined> {
    if (filter.keys === undefined || filter.heldFor) return undefined;
    const { found } = onlyRow(
      await this.database.query<{ found: (Omit<Candidate, 'at'> & { at: string })[] | null }>(
        `SELECT CASE WHEN ids IS NOT NULL THEN (
           SELECT coalesce(json_agg(c ORDER BY n), '[]') FROM unnest(ids) WITH ORDINALITY listed(id, n), LATERAL (
             SELECT ${TASK_FACTS}, t.${orderOf(filter)} AS at, false AS "ruledOut" FROM tasks t WHERE id = listed.id OFFSET 0) c
         ) END AS found
         FROM search_index($1, $2, $3, $4, $5, $6, $7) ids`,
        [filter.agentId, filter.keys, isByChange(filter), ...boundOf(before), limit, MOST_UNINDEXED],
      ),
    );
    return found?.map((task) => ({ ...task, at: new Date(task.at) }));
  }

  /** The agent or guest with this handle, or the workspace's member with this email. A deleted one has no ID, and a guest with an identity has many. */
  async callerNamed(name: string, workspaceId: string): Promise<{ id: string | null } | undefined> {
    const [caller] = await this.database.query<{ id: string | null }>(
      `SELECT CASE WHEN NOT EXISTS (SELECT FROM guest_identities WHERE guest_id = holder_id) THEN holder_id END AS id
       FROM handles WHERE handle = $1
       UNION ALL SELECT id FROM members WHERE workspace_id = $2 AND email = $1`,
      [name, workspaceId],
    );
    return caller;
  }
}
