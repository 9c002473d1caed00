import type { ItemKind, Sender, Trust } from '#protocol';
import type { StoredMessage } from '../tasks/index.js';
import { type SenderColumns, senderColumns, senderView, type TaskSender } from './senders.js';
import { previewOf } from './threads/task-summary.js';

/** A message has its task's columns, and an answer or a cancel has its notice. */
export interface ItemWithSender extends SenderColumns {
  id: string;
  kind: ItemKind;
  taskId: string;
  /** What its agent is told. */
  mark: Trust;
  message: StoredMessage;
  notice: { from: Sender; message: StoredMessage } | null;
}

/** Selects an `ItemWithSender` from an item `i` and its task `t`. */
export const ITEM_COLUMNS = `i.id, i.kind, i.task_id AS "taskId", i.notice, ${senderColumns('t')},
  trust_mark(i.trust, t.relayed_from_seq, i.event_seq) AS mark,
  (SELECT message FROM task_events WHERE i.kind = 'message' AND task_id = i.task_id AND seq = i.event_seq)`;

export function itemPreview(item: ItemWithSender): {
  kind: ItemKind;
  taskId: string;
  from: TaskSender;
  trust: Trust;
  preview: string;
} {
  const { kind, taskId, mark: trust, notice, message } = item;
  return {
    kind,
    taskId,
    from: notice?.from ?? senderView(item),
    trust,
    preview: previewOf(notice?.message ?? message),
  };
}
