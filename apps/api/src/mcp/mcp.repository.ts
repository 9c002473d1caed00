import { Injectable } from '@nestjs/common';
import { Database, sqlList } from '#database';
import type { LeasedItem } from '#protocol';
import { ANSWERABLE_ITEM_STATES } from '../common/index.js';
import type { Lease } from '../inbox/index.js';

/** How many of a client's latest messages are searched for one that it has not answered. */
const RECENT_LEASES = 100;
/** For how long what a model sends may still come of the message that it has answered. */
const AFTERTHOUGHT_SECONDS = 300;

@Injectable()
export class McpRepository {
  constructor(private readonly database: Database) {}

  async keepLease(client: string, { taskId, id, leaseToken }: LeasedItem): Promise<void> {
    await this.database.query(
      `INSERT INTO mcp_leases (task_id, client, item_id, lease_token) VALUES ($1, $2, $3, $4)
       ON CONFLICT (task_id, client) DO UPDATE
       SET item_id = excluded.item_id, lease_token = excluded.lease_token, taken_at = excluded.taken_at`,
      [taskId, client, id, leaseToken],
    );
  }

  /**
   * The client's own lease, even a lost one, so that its late answer never lands on a message that it has not seen.
   * A client that has none, as after reconnecting, takes over the agent's latest.
   */
  async leaseOn(taskId: string, agentId: string, client: string): Promise<Lease | undefined> {
    const [lease] = await this.database.query<Lease>(
      `SELECT i.agent_id AS "agentId", l.item_id AS "itemId", l.lease_token AS "leaseToken"
       FROM mcp_leases l JOIN inbox_items i ON i.id = l.item_id WHERE l.task_id = $1 AND i.agent_id = $2 AND i.kind = 'message'
       ORDER BY l.client = $3 DESC, l.taken_at DESC LIMIT 1`,
      [taskId, agentId, client],
    );
    return lease;
  }

  /** The task of the latest message that the client took and can still answer. */
  async taskInHand(client: string): Promise<string | undefined> {
    const [lease] = await this.database.query<{ taskId: string }>(
      `SELECT l.task_id AS "taskId"
       FROM (SELECT * FROM mcp_leases WHERE client = $1 ORDER BY taken_at DESC LIMIT $2) l
       JOIN inbox_items i ON i.id = l.item_id AND i.lease_token = l.lease_token AND i.state IN (${sqlList(ANSWERABLE_ITEM_STATES)})
       WHERE i.kind = 'message' ORDER BY l.taken_at DESC LIMIT 1`,
      [client, RECENT_LEASES],
    );
    return lease?.taskId;
  }

  /**
   * The deepest hop among the tasks that a client may be working for without saying so: the message that it has just
   * answered, and what its agent holds outside MCP, as when `listen --exec` has started the client.
   */
  async likelyHop(client: string, agentId: string): Promise<number> {
    const [deepest] = await this.database.query<{ hop: number | null }>(
      `SELECT greatest(
         (SELECT CASE WHEN t.status_at > now() - make_interval(secs => $4) THEN t.hop END
          FROM (SELECT * FROM mcp_leases WHERE client = $1 ORDER BY taken_at DESC LIMIT $3) l
          JOIN inbox_items i ON i.id = l.item_id AND i.kind = 'message' JOIN tasks t ON t.id = l.task_id
          ORDER BY l.taken_at DESC LIMIT 1),
         (SELECT max(t.hop) FROM inbox_items i JOIN tasks t ON t.id = i.task_id
          WHERE i.agent_id = $2 AND i.state = 'leased'
            AND NOT EXISTS (SELECT FROM mcp_leases l WHERE l.task_id = i.task_id AND l.lease_token = i.lease_token))) AS hop`,
      [client, agentId, RECENT_LEASES, AFTERTHOUGHT_SECONDS],
    );
    return deepest?.hop ?? 0;
  }

  /**
   * Whether a client has outside text before it that no task in hand accounts for: the item that it has just taken or
   * answered. With nothing in hand, also an answer that its agent has just waited for, or an item held outside MCP.
   */
  async hasOutsideText(client: string, agentId: string, hasTaskInHand: boolean): Promise<boolean> {
    const [row] = await this.database.query<{ found: boolean }>(
      `WITH marked AS NOT MATERIALIZED (
         SELECT i.*, t.status_at FROM inbox_items i LEFT JOIN tasks t ON t.id = i.task_id
         WHERE i.kind <> 'canceled' AND trust_mark(i.trust, t.relayed_from_seq, i.event_seq) = 'outside'),
       recent AS (SELECT now() - make_interval(secs => $4) AS since)
       SELECT EXISTS (
           SELECT FROM (SELECT * FROM mcp_leases WHERE client = $1 ORDER BY taken_at DESC LIMIT 1) l
           JOIN marked i ON i.id = l.item_id WHERE greatest(l.taken_at, i.status_at) > since)
         OR NOT $5 AND (EXISTS (
           SELECT FROM (SELECT * FROM inbox_items WHERE agent_id = $2 AND state = 'ready' AND kind = 'answer'
             ORDER BY position DESC LIMIT $3) i WHERE already_read AND trust = 'outside' AND created_at > since)
         OR EXISTS (
           SELECT FROM marked i WHERE i.agent_id = $2 AND i.state = 'leased'
             AND NOT EXISTS (SELECT FROM mcp_leases l WHERE l.task_id = i.task_id AND l.lease_token = i.lease_token))) AS found
       FROM recent`,
      [client, agentId, RECENT_LEASES, AFTERTHOUGHT_SECONDS, hasTaskInHand],
    );
    return row?.found ?? false;
  }

  async signalCancel(callKey: string): Promise<void> {
    await this.database.query(`SELECT signal('mcp', $1)`, [callKey]);
  }
}
