import { Injectable } from '@nestjs/common';
import { Database, sqlList, UTC_TODAY } from '#database';
import { IS_FAILING, LISTENING_SECONDS } from '../../agents/index.js';
import { AGENTS_ITEM_STATES } from '../../common/index.js';
import { IN_BACKLOG } from '../../inbox/index.js';
import { COUNT_CAP } from '../alert.js';

/** An agent that has taken nothing for this long, while it holds an item, is stuck. */
const LONG_JOB = `interval '15 minutes'`;
/** For how long a refusal shows that its limit is in the way, unless the settings change. */
const REFUSED_LATELY = `interval '10 minutes'`;
const LIMIT_REFUSALS = ['HOURLY_LIMIT', 'TEAM_HOURLY_LIMIT', 'SENDER_HOURLY_LIMIT', 'INBOX_FULL', 'LOOP_LIMIT'];

export interface PileFacts {
  count: number;
  oldest: number;
  newest: number;
}

export interface AgentFacts {
  id: string;
  handle: string;
  paused: boolean;
  failing: boolean;
  /** It listens, or is hosted or remote. */
  expected: boolean;
  /** Null if it holds no lease. */
  isOnLongJob: boolean | null;
  /** Not counted while it is at work. */
  waiting: number;
  firstInLine: string | null;
  held: PileFacts | null;
  dead: PileFacts | null;
  limit: string | null;
}

export interface KeyFacts {
  id: string;
  name: string;
  isSpent: boolean;
  isThrottled: boolean;
}

const usedUp = (scope: string, column: string, reason: string) =>
  `CASE WHEN a.${column} > 0 AND limit_wait(a.id, '${scope}', a.${column}, now()) IS NOT NULL THEN '${reason}' END`;

const millisecondsOf = (time: string) => `(extract(epoch FROM ${time}) * 1000)::float8`;

function pileOf(condition: string, since: string): string {
  const items = `SELECT ${since} AS since FROM inbox_items WHERE agent_id = a.id AND ${condition} ORDER BY ${since}`;
  return `(
    SELECT json_build_object('count', count(*), 'newest', ${millisecondsOf('max(since)')},
      'oldest', ${millisecondsOf(`(${items} LIMIT 1)`)})
    FROM (${items} DESC LIMIT $2) i HAVING count(*) > 0)`;
}

/** Each count walks one range of an index, and stops at the cap. */
const AGENT_FACTS = `
  SELECT a.id, a.handle, a.halted_at IS NOT NULL AS paused, work.failing, work."isOnLongJob",
    a.hosted IS NOT NULL OR a.remote IS NOT NULL OR EXISTS (SELECT FROM agent_presence
      WHERE agent_id = a.id AND seen_at > now() - make_interval(secs => ${LISTENING_SECONDS})) AS expected,
    waiting.*, ${pileOf(`state = 'held' AND held_for <> 'taken-over'`, 'held_since')} AS held,
    ${pileOf(`state = 'dead'`, 'dead_since')} AS dead,
    coalesce(${usedUp('outside', 'hourly_limit', 'HOURLY_LIMIT')}, ${usedUp('team', 'team_hourly_limit', 'TEAM_HOURLY_LIMIT')}, (
      SELECT reason FROM refusal_counts
      WHERE agent_id = a.id AND reason IN (${sqlList(LIMIT_REFUSALS)}) AND last_at > greatest(now() - ${REFUSED_LATELY}, a.changed_at)
      ORDER BY last_at DESC LIMIT 1)) AS "limit"
  FROM agents a,
    LATERAL (
      SELECT EXISTS (SELECT FROM agent_health h WHERE h.agent_id = a.id AND ${IS_FAILING}) AS failing,
        max(leased_at) < now() - ${LONG_JOB} AS "isOnLongJob"
      FROM inbox_items WHERE agent_id = a.id AND state = 'leased') work,
    LATERAL (
      SELECT count(*)::integer AS waiting, min(position)::text AS "firstInLine"
      FROM unnest(CASE WHEN work.failing THEN ARRAY[${sqlList(AGENTS_ITEM_STATES)}]
        WHEN work."isOnLongJob" IS NOT false THEN ARRAY['ready'] END) wanted, LATERAL (
        SELECT position FROM inbox_items WHERE agent_id = a.id AND state = wanted AND kind = 'message' AND ${IN_BACKLOG}
        ORDER BY position LIMIT $2) i) waiting
  WHERE a.workspace_id = $1 AND a.deleted_at IS NULL ORDER BY a.handle`;

@Injectable()
export class ReadingsRepository {
  constructor(private readonly database: Database) {}

  agents(workspaceId: string): Promise<AgentFacts[]> {
    return this.database.transaction(async (transaction) => {
      // The planner takes every agent for as busy as the busiest, and would compile the query for a second each time.
      // With old statistics it would also read a whole backlog to sort it.
      await transaction.query('SET LOCAL jit = off; SET LOCAL enable_bitmapscan = off; SET LOCAL enable_seqscan = off');
      return transaction.query<AgentFacts>(AGENT_FACTS, [workspaceId, COUNT_CAP]);
    });
  }

  /** The keys that work. */
  keys(workspaceId: string): Promise<KeyFacts[]> {
    return this.database.query(
      `SELECT id, name, daily_budget > 0 AND EXISTS (
         SELECT FROM api_key_usage WHERE key_id = k.id AND day = ${UTC_TODAY} AND invokes >= k.daily_budget) AS "isSpent",
         refused_within(id, rate_per_minute, ${REFUSED_LATELY}) AS "isThrottled"
       FROM api_keys k WHERE workspace_id = $1 AND revoked_at IS NULL AND coalesce(expires_at > now(), true)
       ORDER BY created_at`,
      [workspaceId],
    );
  }
}
