import type { ItemDraft } from '../item-draft.js';
import type { TaskDraft } from '../task-draft.js';
import { AGENT_FAILED, fail } from './endings.js';
import type { FaultReport, Release } from './inputs.js';
import { showsTrouble, tellOfTrouble } from './telling.js';

/** What becomes of a lease that brings no answer, by the agent's move or by time. */

export const FAILING_DAYS = 5;

const FIRST_BACKOFF_SECONDS = 30;
const LONGEST_BACKOFF_SECONDS = 3600;
const YEAR_SECONDS = 365 * 86_400;

/** Returns the new lease's length in seconds. */
export function renewLease(item: ItemDraft, resumesAttempt = Infinity): number {
  item.setAttempt(Math.min(item.row.attempt, resumesAttempt));
  const seconds = item.row.leaseSeconds ?? 0;
  item.move('leased', seconds);
  return seconds;
}

/** Another server has the message, which shows that the answerer works. The lease lasts until the relay gives it back. */
export function leaveAtWork(task: TaskDraft, item: ItemDraft): void {
  if (item.row.hasFailed && showsTrouble(task) && !task.heldItem)
    task.log({ author: 'server', state: 'TASK_STATE_WORKING' });
  if (item.row.hasFailed || item.row.failing) item.health = 'succeeded';
  item.move('leased', YEAR_SECONDS);
}

/** Ends the lease. The item comes back after the delay, or else after a back-off, unless that was its last attempt. */
export function release(task: TaskDraft | undefined, item: ItemDraft, { delaySeconds, unstarted }: Release): void {
  if (unstarted) {
    item.setAttempt(item.row.attempt - 1);
    giveBack(item, delaySeconds ?? 0);
  } else if (item.hasAttemptsLeft) {
    giveBack(
      item,
      delaySeconds ?? Math.min(FIRST_BACKOFF_SECONDS * 2 ** (item.row.attempt - 1), LONGEST_BACKOFF_SECONDS),
    );
  } else {
    exhaust(task, item);
  }
}

/**
 * Ends the lease of an attempt that failed. Unless the message is at fault, the item rests until its answerer may have
 * been mended. That costs an attempt only if the answerer has shown, since the item last failed, that it can work.
 */
export function reportFault(task: TaskDraft | undefined, item: ItemDraft, { failure, ...note }: FaultReport): void {
  const { hasFailed, othersSucceeded, isOutOfTime, attempt } = item.row;
  const isInvoke = task?.row.sender.kind === 'key';
  const costsAttempt = note.fault === 'unclear' && othersSucceeded;
  item.health = note;
  if (isInvoke || note.fault === 'message') {
    // An invoke's caller is waiting now, and would not be there for a later answer.
    if (!isInvoke) item.move('dead');
    if (task) fail(task, failure ?? AGENT_FAILED);
  } else if (costsAttempt && !item.hasAttemptsLeft) {
    exhaust(task, item);
  } else if (isOutOfTime) {
    giveUpFailing(task, item);
  } else {
    if (!costsAttempt) item.setAttempt(attempt - 1);
    item.endLease();
    item.move('resting');
    if (task && !(hasFailed && showsTrouble(task))) tellOfTrouble(task);
  }
}

/** The item's lease or its delay has run out, or the time for which it may rest. */
export function lapse(task: TaskDraft | undefined, item: ItemDraft): void {
  if (item.row.state === 'leased' && !item.hasAttemptsLeft) exhaust(task, item);
  else if (item.row.state === 'resting') giveUpFailing(task, item);
  else item.move('ready');
}

export function endRest(item: ItemDraft): void {
  if (item.row.state === 'resting') item.move('ready');
}

function giveBack(item: ItemDraft, delaySeconds: number): void {
  item.endLease();
  if (delaySeconds > 0) item.move('delayed', delaySeconds);
  else item.move('ready');
}

/** Keeps the item for the operator, and fails a message's task. */
function bury(task: TaskDraft | undefined, item: ItemDraft, why: string): void {
  item.move('dead');
  if (task?.isOpen) fail(task, { why });
}

function exhaust(task: TaskDraft | undefined, item: ItemDraft): void {
  const { attempt } = item.row;
  bury(task, item, `The agent did not answer in ${attempt} ${attempt === 1 ? 'attempt' : 'attempts'}.`);
}

function giveUpFailing(task: TaskDraft | undefined, item: ItemDraft): void {
  bury(task, item, `The agent could not answer for ${FAILING_DAYS} days.`);
}
