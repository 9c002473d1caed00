import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import type { ItemKind, Sender, Trust } from '#protocol';
import type { StoredMessage } from '../../tasks/index.js';
import { type SenderColumns, senderColumns } from '../senders.js';

/** A message has its task's columns, and an answer or a cancel has its notice. */
export interface DeadItem extends SenderColumns {
  id: string;
  position: string;
  kind: ItemKind;
  taskId: string;
  /** Of its sender. */
  trust: Trust;
  /** What its agent was told. */
  mark: Trust;
  attempt: number;
  problem: string | null;
  eventSeq: number;
  createdAt: Date;
  contextId: string;
  parentTaskId: string | null;
  message: StoredMessage;
  notice: { from: Sender; message: StoredMessage } | null;
}

const deadItems = (chosen: string) => `
  SELECT i.id, i.position, i.kind, i.task_id AS "taskId", i.trust, i.attempt, i.created_at AS "createdAt", i.notice,
    trust_mark(i.trust, t.relayed_from_seq, i.event_seq) AS mark,
    i.fault_detail AS problem, i.event_seq AS "eventSeq", t.context_id AS "contextId", t.parent_task_id AS "parentTaskId", ${senderColumns('t')},
    (SELECT message FROM task_events WHERE i.kind = 'message' AND task_id = i.task_id AND seq = i.event_seq)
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

  /** The caller's other messages in the item's task. */
  async otherMessages({ taskId, eventSeq }: DeadItem): Promise<StoredMessage[]> {
    const rows = await this.database.query<{ message: StoredMessage }>(
      `SELECT message FROM task_events WHERE task_id = $1 AND seq <> $2 AND author = 'caller' AND in_history ORDER BY seq`,
      [taskId, eventSeq],
    );
    return rows.map((row) => row.message);
  }
}
