import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import type { Trust } from '#protocol';
import { DISMISSED } from '../../inbox/index.js';
import type { StoredMessage } from '../../tasks/index.js';
import { ITEM_COLUMNS, type ItemWithSender } from '../item-preview.js';

export interface DeadItem extends ItemWithSender {
  position: string;
  /** Of its sender. */
  trust: Trust;
  attempt: number;
  problem: string | null;
  eventSeq: number;
  createdAt: Date;
  contextId: string;
  parentTaskId: string | null;
}

const deadItems = (chosen: string) => `
  SELECT ${ITEM_COLUMNS}, i.position, i.trust, i.attempt, i.created_at AS "createdAt", i.fault_detail AS problem,
    i.event_seq AS "eventSeq", t.context_id AS "contextId", t.parent_task_id AS "parentTaskId"
  FROM (SELECT * FROM inbox_items WHERE agent_id = $1 AND state = 'dead' AND ${chosen}) i
  LEFT JOIN LATERAL (SELECT * FROM tasks WHERE id = i.task_id OFFSET 0) t ON true ORDER BY i.position DESC`;

@Injectable()
export class DeadItemsRepository {
  constructor(private readonly database: Database) {}

  newestFirst(agentId: string, before: string | undefined, limit: number): Promise<DeadItem[]> {
    const chosen = '($2::bigint IS NULL OR position < $2) ORDER BY position DESC LIMIT $3';
    return this.database.query(deadItems(chosen), [agentId, before, limit]);
  }

  async find(agentId: string, id: string): Promise<DeadItem | undefined> {
    return (await this.database.query<DeadItem>(deadItems('id = $2'), [agentId, id]))[0];
  }

  /** By its own ID or its task's: an item that was dismissed, or else one that is still dead. */
  async findRestorable(agentId: string, id: string): Promise<Pick<DeadItem, 'id' | 'taskId'> | undefined> {
    const [item] = await this.database.query<DeadItem>(
      `SELECT id, task_id AS "taskId" FROM (SELECT * FROM inbox_items WHERE id = $2 OR task_id = $2 OFFSET 0) i
       WHERE agent_id = $1 AND (state = 'dead' OR outcome = $3) ORDER BY state = 'dead', position DESC LIMIT 1`,
      [agentId, id, DISMISSED],
    );
    return item;
  }

  /** The caller's other messages in the item's task. */
  async otherMessages({ taskId, eventSeq }: DeadItem): Promise<StoredMessage[]> {
    const rows = await this.database.query<{ message: StoredMessage }>(
      `SELECT message FROM task_events WHERE task_id = $1 AND seq <> $2 AND author = 'caller' AND in_history ORDER BY seq`,
      [taskId, eventSeq],
    );
    return rows.map((row) => row.message);
  }
}
