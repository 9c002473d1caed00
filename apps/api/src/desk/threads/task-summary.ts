import { isFinished, partsText, type TaskState, type Trust } from '#protocol';
import { stateName } from '../../common/index.js';
import type { StoredMessage } from '../../tasks/index.js';
import type { ItemStatus, TaskSummary } from '../operator-inbox.dto.js';
import { type SenderColumns, senderView } from '../senders.js';

const PREVIEW_CHARACTERS = 200;

export interface TaskRow extends SenderColumns {
  id: string;
  workspaceId: string;
  /** Its agent's handle, or null if that is deleted. */
  agent: string | null;
  state: TaskState;
  answerInTransit: boolean;
  withPerson: boolean;
  trust: Trust;
  contextId: string;
  hop: number;
  resentAs: string | null;
  lastSeq: number;
  firstMessage: StoredMessage | null;
  item: ItemStatus | null;
  createdAt: Date;
  updatedAt: Date;
}

export function previewOf(message: StoredMessage | null): string {
  const start = partsText(message?.parts ?? [])
    .trimStart()
    .slice(0, 2 * PREVIEW_CHARACTERS);
  return Array.from(start).slice(0, PREVIEW_CHARACTERS).join('');
}

export function taskSummary(row: TaskRow): TaskSummary {
  const { id, trust, item, contextId, hop, resentAs, createdAt, updatedAt } = row;
  return {
    id,
    state: stateName(row.state),
    open: !row.answerInTransit && !isFinished(row.state),
    withPerson: row.withPerson,
    from: senderView(row),
    trust,
    preview: previewOf(row.firstMessage),
    item,
    contextId,
    hop,
    resentAs,
    createdAt,
    updatedAt,
  };
}
