import { Injectable } from '@nestjs/common';
import { Database, onlyRow, sqlList } from '#database';
import { TRUST_MARKS } from '#protocol';
import { OPEN_TASK_STATES, TIMED_ITEM_STATES } from '../../common/index.js';

/** Joins each agent `a` to its unfinished tasks `t` that match, oldest first, through one index range for each state. */
const openTasks = (condition: string) => `
  CROSS JOIN unnest(ARRAY[${sqlList(OPEN_TASK_STATES)}]) open_state
  CROSS JOIN unnest(ARRAY[${sqlList(TRUST_MARKS)}]) any_trust
  CROSS JOIN LATERAL (
    SELECT id FROM tasks
    WHERE agent_id = a.id AND state = open_state AND trust = any_trust AND NOT answer_in_transit AND ${condition}
    ORDER BY created_at LIMIT $1) t`;

/** Of a task of the agent `a`: whether it has been open for so many seconds on that agent's clock. */
function isOlderThan(seconds: string): string {
  const cutOff = `coalesce(a.halted_at, now()) - make_interval(secs => ${seconds})`;
  return `created_at <= ${cutOff} AND created_at + (a.halted_for - halted_before) <= ${cutOff}`;
}

const HAS_READY_ITEM = `EXISTS (SELECT FROM inbox_items WHERE agent_id = a.id AND state = 'ready' OFFSET 0)`;

export const ANY_ITEM_DUE = `(SELECT min(due_at) FROM inbox_items WHERE state IN (${sqlList(TIMED_ITEM_STATES)})) <= now()`;

export const ANY_TIME_LIMIT = 'EXISTS (SELECT FROM agents WHERE task_ttl_seconds IS NOT NULL AND halted_at IS NULL)';

@Injectable()
export class SweepsRepository {
  constructor(private readonly database: Database) {}

  overdueItems(limit: number): Promise<{ agentId: string; itemId: string }[]> {
    // An agent's clock is never ahead of the real one, so the index narrows the rows first.
    return this.database.query(
      `SELECT i.agent_id AS "agentId", i.id AS "itemId" FROM inbox_items i JOIN agents a ON a.id = i.agent_id
       WHERE i.state IN (${sqlList(TIMED_ITEM_STATES)}) AND i.due_at <= now() AND a.halted_at IS NULL AND i.due_at <= agent_clock(a)
       ORDER BY i.due_at LIMIT $1`,
      [limit],
    );
  }

  expiredTasks(limit: number): Promise<{ agentId: string; taskId: string; ttlSeconds: number }[]> {
    return this.database.query(
      `SELECT a.id AS "agentId", t.id AS "taskId", a.task_ttl_seconds AS "ttlSeconds" FROM agents a
       ${openTasks(isOlderThan('a.task_ttl_seconds'))}
       WHERE a.task_ttl_seconds IS NOT NULL AND a.halted_at IS NULL LIMIT $1`,
      [limit],
    );
  }

  async countExpiring(agentId: string, ttlSeconds: number): Promise<number> {
    const noLimit = null;
    const counted = await this.database.query<{ count: number }>(
      `SELECT count(*)::integer FROM agents a ${openTasks(isOlderThan('$3'))} WHERE a.id = $2`,
      [noLimit, agentId, ttlSeconds],
    );
    return onlyRow(counted).count;
  }

  async openTaskIds(agentId: string, limit: number): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(
      `SELECT t.id FROM agents a ${openTasks('true')} WHERE a.id = $2 LIMIT $1`,
      [limit, agentId],
    );
    return rows.map((row) => row.id);
  }

  async agentsWithReadyItems(agentIds: string[]): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(
      `SELECT id FROM agents a WHERE id = ANY ($1) AND halted_at IS NULL AND ${HAS_READY_ITEM}`,
      [agentIds],
    );
    return rows.map((row) => row.id);
  }

  /** Calls again each webhook whose agent has work waiting, and no wake-up under way or lately sent. */
  async wakeForgottenWebhooks(quietSeconds: number): Promise<void> {
    await this.database.query(
      `SELECT wake_agent(a, ARRAY(
         SELECT id FROM inbox_items WHERE agent_id = a.id AND state = 'ready' ORDER BY position LIMIT 1))
       FROM agents a
       WHERE webhook_url IS NOT NULL AND ${HAS_READY_ITEM} AND coalesce((
         SELECT finished_at < now() - make_interval(secs => $1) AND status <> 'pending' FROM deliveries
         WHERE agent_id = a.id AND kind = 'webhook' ORDER BY position DESC LIMIT 1), true)`,
      [quietSeconds],
    );
  }
}
