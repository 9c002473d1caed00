import type { AsideKind } from '../../../tasks/index.js';
import { unseen } from '../../inbox-errors.js';
import type { TaskDraft } from '../task-draft.js';

export function assertMessagesSeen(task: TaskDraft, seenSeq: number): void {
  if (task.openItems.some(({ row }) => row.eventSeq > seenSeq)) throw unseen('The caller has written again.');
}

/** Refuses a person's decision on anything but what they have read. */
export function assertSeen(task: TaskDraft, seenSeq: number): void {
  assertMessagesSeen(task, seenSeq);
  if ((task.heldItem?.row.heldSeq ?? 0) > seenSeq) throw unseen('Something else waits for a person now.');
}

/** For the operators' thread. Returns its event. */
export function logDecision(task: TaskDraft, kind: AsideKind, note: string | null): number {
  return task.log({ author: 'server', aside: { kind, parts: note === null ? undefined : [{ text: note }] } });
}
