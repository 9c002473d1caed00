import { Injectable } from '@nestjs/common';
import { Database, type Reader, sqlList } from '#database';
import { IS_FAILING } from '../../agents/index.js';
import { OPEN_ITEM_STATES } from '../../common/index.js';
import { IN_BACKLOG } from '../../inbox/index.js';

// The bounds that keep a scrape quick, however much is waiting.
const MAX_INBOXES = 100;
const MAX_ITEMS = 10_000;
const MAX_DELIVERIES = 100_000;

export interface InboxBacklog {
  workspace: string;
  agent: string;
  state: string;
  items: number;
  oldestSeconds: number;
}

export interface PendingDeliveries {
  kind: string;
  count: number;
  oldestSeconds: number;
}

export interface FinishedDeliveries {
  kind: string;
  status: string;
  count: number;
}

/** For how long a due delivery has waited for any worker to pick it up. One behind another in order is not due. */
export async function workerLagSeconds(reader: Reader): Promise<number> {
  const [oldest] = await reader.query<{ seconds: number }>(
    `SELECT extract(epoch FROM now() - enqueue_at)::float8 AS seconds FROM (
       SELECT enqueue_at, order_key, position FROM deliveries WHERE status = 'pending' AND enqueue_at < now()
       ORDER BY enqueue_at LIMIT $1) d
     WHERE NOT EXISTS (
       SELECT FROM deliveries earlier
       WHERE earlier.status = 'pending' AND earlier.order_key = d.order_key AND earlier.position < d.position OFFSET 0)
     ORDER BY enqueue_at LIMIT 1`,
    [MAX_ITEMS],
  );
  return oldest?.seconds ?? 0;
}

@Injectable()
export class BacklogRepository {
  constructor(private readonly database: Database) {}

  /** The inboxes whose open items are oldest, a row for each state that has any. */
  inboxes(): Promise<InboxBacklog[]> {
    return this.database.query(
      `WITH heads AS (
         SELECT a.id, a.handle, a.workspace_id, open_state, oldest.created_at
         FROM agents a, unnest(ARRAY[${sqlList(OPEN_ITEM_STATES)}]) open_state, LATERAL (
           SELECT created_at FROM inbox_items WHERE agent_id = a.id AND state = open_state AND ${IN_BACKLOG}
           ORDER BY position LIMIT 1) oldest
         WHERE a.deleted_at IS NULL)
       SELECT w.slug AS workspace, h.handle AS agent, h.open_state AS state,
         extract(epoch FROM now() - h.created_at)::float8 AS "oldestSeconds",
         (SELECT count(*)::integer FROM (
           SELECT FROM inbox_items WHERE agent_id = h.id AND state = h.open_state AND ${IN_BACKLOG}
           ORDER BY position LIMIT $2) i) AS items
       FROM heads h JOIN workspaces w ON w.id = h.workspace_id
       WHERE h.id IN (SELECT id FROM heads GROUP BY id ORDER BY min(created_at) LIMIT $1)`,
      [MAX_INBOXES, MAX_ITEMS],
    );
  }

  /** Those that have been failing longest. */
  failingAgents(): Promise<(Record<'workspace' | 'agent' | 'fault' | 'reason', string> & { seconds: number })[]> {
    return this.database.query(
      `SELECT w.slug AS workspace, a.handle AS agent, h.fault, h.reason,
         extract(epoch FROM now() - h.failing_since)::float8 AS seconds
       FROM agent_health h JOIN agents a ON a.id = h.agent_id JOIN workspaces w ON w.id = a.workspace_id
       WHERE a.deleted_at IS NULL AND ${IS_FAILING} ORDER BY h.failing_since LIMIT $1`,
      [MAX_INBOXES],
    );
  }

  pendingDeliveries(): Promise<PendingDeliveries[]> {
    return this.database.query(
      `SELECT kind, count(*)::integer AS count, extract(epoch FROM now() - min(created_at))::float8 AS "oldestSeconds"
       FROM (SELECT kind, created_at FROM deliveries WHERE status = 'pending' ORDER BY enqueue_at LIMIT $1) pending
       GROUP BY kind`,
      [MAX_DELIVERIES],
    );
  }

  recentDeliveries(): Promise<FinishedDeliveries[]> {
    return this.database.query(
      `SELECT kind, status, count(*)::integer AS count FROM (
         SELECT kind, status FROM deliveries WHERE finished_at > now() - interval '5 minutes'
         ORDER BY finished_at DESC LIMIT $1) recent
       GROUP BY kind, status`,
      [MAX_DELIVERIES],
    );
  }

  workerLagSeconds(): Promise<number> {
    return workerLagSeconds(this.database);
  }
}
