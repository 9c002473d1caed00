import { Injectable } from '@nestjs/common';
import { Database, sqlList } from '#database';
import { TRUST_MARKS } from '#protocol';
import { OPEN_ITEM_STATES, OPEN_TASK_STATES, SETTLED_TASK_STATES } from '../../common/index.js';
import { type AgentLoad, COUNT_CAP } from './overview.dto.js';

const UNDER_WAY = OPEN_TASK_STATES.filter((state) => !SETTLED_TASK_STATES.includes(state));

/** Found through the tasks that the inbox page lists, so that no pile of unread notices has to be passed. */
const WAITING_MESSAGES = `unnest(ARRAY[${sqlList(UNDER_WAY)}]) task_state, unnest(ARRAY[${sqlList(TRUST_MARKS)}]) task_trust,
  LATERAL (
    SELECT id FROM tasks WHERE agent_id = a.id AND state = task_state AND trust = task_trust ORDER BY created_at LIMIT $2) t,
  LATERAL (
    SELECT created_at FROM inbox_items
    WHERE task_id = t.id AND kind = 'message' AND state IN (${sqlList(OPEN_ITEM_STATES)}) LIMIT $2) i`;

const DEAD_ITEMS = `(SELECT FROM inbox_items WHERE agent_id = a.id AND state = 'dead' ORDER BY position LIMIT $2)`;

/** Admissions are numbered, so the use of a limit is the distance between two of them. */
const lastHour = (scope: string) => `coalesce(next_admission(a.id, '${scope}') - (
  SELECT ordinal FROM admissions WHERE agent_id = a.id AND scope = '${scope}' AND created_at > now() - interval '1 hour'
  ORDER BY ordinal LIMIT 1), 0)::integer`;

@Injectable()
export class LoadRepository {
  constructor(private readonly database: Database) {}

  /** One for each agent, in the order given. */
  of(agentIds: string[]): Promise<AgentLoad[]> {
    return this.database.query(
      `SELECT least(waiting.count, $2)::integer AS waiting, waiting.oldest AS "oldestWaitingAt",
         (SELECT count(*)::integer FROM ${DEAD_ITEMS} dead) AS "deadItems",
         ${lastHour('outside')} AS "outsideLastHour", ${lastHour('team')} AS "teamLastHour",
         (SELECT coalesce(sum(count), 0)::integer FROM activity_counts
           WHERE agent_id = a.id AND hour > now() - interval '24 hours' AND metric = 'failed') AS "failedLastDay"
       FROM unnest($1::uuid[]) WITH ORDINALITY a(id, n), LATERAL (
         SELECT count(*), min(created_at) AS oldest FROM ${WAITING_MESSAGES}) waiting
       ORDER BY a.n`,
      [agentIds, COUNT_CAP],
    );
  }
}
