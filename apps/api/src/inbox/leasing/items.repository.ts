import { Injectable } from '@nestjs/common';
import { Database, sqlList } from '#database';
import type { ItemKind, Sender, Trust } from '#protocol';
import { AGENTS_ITEM_STATES, type ItemState } from '../../common/index.js';
import { RESPONSE_BUDGET_BYTES } from '../../http/index.js';
import type { StoredMessage } from '../../tasks/index.js';
import type { StoredDecision } from '../changing/item-draft.js';
import type { Notice } from '../notice.js';

const DETAILS = `id, agent_id AS "agentId", task_id AS "taskId", kind, trust, state, attempt,
  lease_token AS "leaseToken", leased_at + make_interval(secs => lease_seconds) AS "leaseExpiresAt",
  created_at AS "createdAt", caller_id AS "callerId", sender, context_id AS "contextId", notice, message, history,
  person, traceparent, shares_context AS "sharesContext"`;

const LEASE_ITEMS = { name: 'lease-items', text: `SELECT ${DETAILS} FROM lease_items($1, $2, $3, $4, $5)` };

/** What a poll asks for. Without `seconds`, a lease lasts as long as its agent's setting says. */
export interface LeaseWish {
  agentId: string;
  kinds: ItemKind[];
  max: number;
  seconds: number | undefined;
}

/** SQL that leases for each wish in a JSON parameter, for a statement that does more. `readLeased` reads its rows. */
export const leaseForEach = (wishes: string) => `
  SELECT to_json(item) FROM json_to_recordset(${wishes}) AS wish("agentId" uuid, kinds text[], max integer, seconds integer),
    LATERAL (SELECT ${DETAILS} FROM lease_items(wish."agentId", wish.kinds, wish.max, ${RESPONSE_BUDGET_BYTES}, wish.seconds)) item`;

export function readLeased(json: unknown): LeasedDetails {
  const item = json as LeasedDetails;
  return Object.assign(item, { createdAt: new Date(item.createdAt), leaseExpiresAt: new Date(item.leaseExpiresAt) });
}

/** A message has its task's facts; the other kinds carry their own. */
export type ItemDetails = {
  id: string;
  agentId: string;
  taskId: string;
  kind: ItemKind;
  trust: Trust;
  state: ItemState;
  attempt: number;
  createdAt: Date;
  history: StoredMessage[] | null;
  person: StoredDecision | null;
  traceparent: string | null;
  /** Whether its caller has another task in this context that may be an earlier one. */
  sharesContext: boolean;
} & (
  | { notice: Notice }
  | { notice: null; callerId: string | null; sender: Sender; contextId: string; message: StoredMessage }
);

export type LeasedDetails = ItemDetails & { leaseToken: string; leaseExpiresAt: Date };

@Injectable()
export class ItemsRepository {
  constructor(private readonly database: Database) {}

  lease({ agentId, kinds, max, seconds }: LeaseWish): Promise<LeasedDetails[]> {
    return this.database.query(LEASE_ITEMS, [agentId, kinds, max, RESPONSE_BUDGET_BYTES, seconds]);
  }

  /** Whether anything was ready, once the transaction that held the oldest such item has ended. */
  async awaitReadyItem(agentId: string): Promise<boolean> {
    const [row] = await this.database.query<{ found: boolean }>('SELECT await_ready_item($1) AS found', [agentId]);
    return row?.found ?? false;
  }

  /** Open items, oldest first, each with what its task weighs. It leaves out what waits for a person, or behind that. */
  open(agentId: string, after: string, limit: number): Promise<{ id: string; position: string; bytes: number }[]> {
    return this.database.query(
      `SELECT i.id, i.position, coalesce((SELECT bytes FROM tasks WHERE id = i.task_id), 0) AS bytes
       FROM unnest(ARRAY[${sqlList(AGENTS_ITEM_STATES)}]) open_state, LATERAL (
         SELECT id, position, task_id FROM inbox_items own
         WHERE agent_id = $1 AND state = open_state AND position > $2 AND (state <> 'queued' OR NOT EXISTS (
           SELECT FROM (SELECT state, position FROM inbox_items WHERE task_id = own.task_id OFFSET 0) other
           WHERE other.state = 'held' AND other.position < own.position))
         ORDER BY position LIMIT $3) i
       ORDER BY i.position LIMIT $3`,
      [agentId, after, limit],
    );
  }

  details(itemIds: string[]): Promise<ItemDetails[]> {
    return this.database.query(`SELECT ${DETAILS} FROM inbox_item_details WHERE id = ANY ($1) ORDER BY position`, [
      itemIds,
    ]);
  }

  async brief(itemId: string): Promise<Pick<ItemDetails, 'kind' | 'state'> | undefined> {
    const [item] = await this.database.query<ItemDetails>('SELECT kind, state FROM inbox_items WHERE id = $1', [
      itemId,
    ]);
    return item;
  }

  async isForAnonymous(taskOrItem: { taskId: string } | { itemId: string }): Promise<boolean> {
    const ids = 'taskId' in taskOrItem ? [taskOrItem.taskId, null] : [null, taskOrItem.itemId];
    const found = await this.database.query(
      `SELECT FROM tasks WHERE id = coalesce($1, (SELECT task_id FROM inbox_items WHERE id = $2)) AND caller_id IS NULL`,
      ids,
    );
    return found.length > 0;
  }

  /** The task's `canceled` items that its agent has not dealt with. */
  async stopOrdersOf(taskId: string): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(
      `SELECT id FROM (SELECT * FROM inbox_items WHERE task_id = $1 OFFSET 0) i WHERE kind = 'canceled' AND state <> 'done'`,
      [taskId],
    );
    return rows.map((row) => row.id);
  }
}
