import { Injectable } from '@nestjs/common';
import { Database, sqlList } from '#database';
import { IN_BACKLOG } from '../../inbox/index.js';
import { OPEN_ITEM_STATES } from '../../tasks/index.js';
import { type AgentLoad, COUNT_CAP } from './overview.dto.js';

const OPEN_STATES = `unnest(ARRAY[${sqlList(OPEN_ITEM_STATES)}]) open_state`;

/** The first of an agent's items that match. */
const firstItems = (condition: string) =>
  `(SELECT created_at FROM inbox_items WHERE agent_id = a.id AND ${condition} ORDER BY position LIMIT $2)`;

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
         (SELECT count(*)::integer FROM ${firstItems("state = 'dead'")} dead) AS "deadItems",
         ${lastHour('outside')} AS "outsideLastHour", ${lastHour('team')} AS "teamLastHour",
         (SELECT coalesce(sum(count), 0)::integer FROM activity_counts
           WHERE agent_id = a.id AND hour > now() - interval '24 hours' AND metric = 'failed') AS "failedLastDay"
       FROM unnest($1::uuid[]) WITH ORDINALITY a(id, n), LATERAL (
         SELECT count(*), min(created_at) AS oldest FROM ${OPEN_STATES}, 
           LATERAL ${firstItems(`state = open_state AND ${IN_BACKLOG}`)} i) waiting
       ORDER BY a.n`,
      [agentIds, COUNT_CAP],
    );
  }
}
