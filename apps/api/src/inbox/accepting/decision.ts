import { isDeepStrictEqual } from 'node:util';
import type { Message } from '#protocol';
import { DomainError } from '../../common/index.js';
import { withoutFileIds } from '../../files/index.js';
import type { StoredMessage } from '../../tasks/index.js';
import type { FirstMessage, Verdict } from './accept.repository.js';
import type { IncomingRow } from './incoming-row.js';
import { refusalOf } from './refusals.js';

/** The inbox takes the message, or has it already. */
export interface Accepted {
  taskId: string;
  isRepeat: boolean;
  /** Set if the message starts its task. */
  started?: { contextId: string; at: Date };
}

export interface Refused {
  refusal: DomainError;
  /** Of a `LOOP_LIMIT`: the last task of the chain. */
  parentTaskId?: string;
}

export type Decision = Accepted | Refused;

export function isAcceptedNow(decision: Decision): decision is Accepted & { isRepeat: false } {
  return !('refusal' in decision) && !decision.isRepeat;
}

/** Throws if the message reuses another's ID. */
export function decisionOf(message: Message, row: IncomingRow, verdict: Verdict): Decision {
  if (verdict.verdict === 'accepted') {
    const { task_id: taskId, is_new: isNew, context_id: contextId } = row;
    const started = isNew && contextId !== undefined ? { contextId, at: verdict.decidedAt } : undefined;
    return { taskId, isRepeat: false, started };
  }
  if (verdict.verdict !== 'repeat') {
    const parentTaskId = verdict.verdict === 'loop' ? (verdict.detail.parentTaskId ?? undefined) : undefined;
    return { refusal: refusalOf(verdict), parentTaskId };
  }
  assertSameMessage(message, row, verdict.detail);
  return { taskId: verdict.detail.taskId, isRepeat: true };
}

const contentOf = (message: StoredMessage) => ({ ...message, parts: withoutFileIds(message.parts) });

function assertSameMessage({ contextId }: Message, row: IncomingRow, first: FirstMessage): void {
  const sameTask = row.is_new ? first.seq === 1 : row.task_id === first.taskId;
  const sameContext = contextId === undefined || contextId === first.contextId;
  const sameContent = isDeepStrictEqual(contentOf(JSON.parse(row.message) as StoredMessage), contentOf(first.message));
  if (sameTask && sameContext && sameContent) return;
  const description = 'was used in the last 24 hours for other content. Use a new ID';
  throw new DomainError('invalid', 'MESSAGE_ID_REUSED', `message.messageId ${description}.`, {
    fields: [{ field: 'message.messageId', description }],
  });
}
