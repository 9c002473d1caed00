import type { PersonsDecision } from '#protocol';
import { DomainError } from '../../../common/index.js';
import { HOLD_STATUSES } from '../../../tasks/index.js';
import type { ItemDraft } from '../item-draft.js';
import type { TaskDraft } from '../task-draft.js';
import { deliverReply } from './answering.js';
import { assertMessagesSeen, assertSeen, logDecision } from './deciding.js';
import { holdOldest, moveOn, tellOfHold } from './holding.js';
import type { Reply } from './inputs.js';
import { agentMessage, tellAgentToStop } from './telling.js';

/** An operator's moves on an open task, but for approving. `seenSeq` is the last event that they read. */

/** Answers every message that is waiting, which ends the agent's lease and drops what it has said unapproved. */
export function replyAsPerson(task: TaskDraft, given: Reply, seenSeq: number): void {
  // Whoever reads a task, takes it over and replies has missed nothing.
  if (task.row.withPerson) assertMessagesSeen(task, seenSeq);
  else assertSeen(task, seenSeq);
  // A question leaves the task open, so only an agent that is at work on it must stop. A takeover has told it.
  const mustTell = given.state === 'input-required' ? task.itemIn('leased') : !task.row.withPerson;
  deliverReply(task, undefined, given);
  task.row.heldChunksSeq = null;
  if (mustTell) tellAgentToStop(task, 'A person has answered this task.');
}

/**
 * Keeps the task, and whatever its caller adds, from the agent until it is handed back or finished. Returns false if a
 * person has it already.
 */
export function takeOver(task: TaskDraft): boolean {
  if (task.row.withPerson) return false;
  const { text } = HOLD_STATUSES['taken-over'];
  const [item] = task.openItems;
  Object.assign(task.row, { withPerson: true, heldChunksSeq: null });
  if (item) {
    if (item.row.state === 'leased') item.setAttempt(item.row.attempt - 1);
    item.endLease();
    holdOldest(task, item, 'taken-over', tellOfHold(task, 'taken-over', 'agent'));
  } else {
    // No new status, since the caller must still see the question that it was asked.
    task.log({ author: 'agent', message: agentMessage([{ text }]) });
  }
  tellAgentToStop(task, text);
  return true;
}

/**
 * Ends a takeover, answers the agent's question, or sends its held answer back. It approves no message. The task may be
 * finished or gone, and is then refused. `stopOrders` are its unread `canceled` items, which would end the very work
 * that the agent is handed. Returns the event with the decision.
 */
export function handBack(
  task: TaskDraft | undefined,
  stopOrders: ItemDraft[],
  { note, approved }: PersonsDecision,
  seenSeq: number,
): number {
  const held = task?.heldItem?.row.heldFor === 'approve-message' ? undefined : task?.heldItem;
  if (!task?.isOpen || !(held ?? task.row.withPerson)) {
    const message = 'Nobody has taken over this task, and it holds no question or answer to hand back.';
    throw new DomainError('conflict', 'NOT_TAKEN_OVER', message);
  }
  assertSeen(task, seenSeq);
  if (held?.row.heldFor === 'approve-answer') {
    approved ??= false;
    task.row.heldChunksSeq = null;
  }
  for (const order of stopOrders) order.close();
  task.row.withPerson = false;
  const seq = logDecision(task, approved === null ? 'handed-back' : approved ? 'approved' : 'declined', note);
  if (!held) return seq;
  held.health = 'forgiven';
  held.decide({ note, approved, round: seq });
  held.move('queued');
  task.log({ author: 'server', state: 'TASK_STATE_SUBMITTED' });
  moveOn(task);
  return seq;
}
