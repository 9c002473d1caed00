import type { HoldReason } from '../../../common/index.js';
import { HOLD_STATUSES } from '../../../tasks/index.js';
import type { ItemDraft } from '../item-draft.js';
import type { TaskDraft } from '../task-draft.js';
import { statusMessage } from './telling.js';

/**
 * A task has one held item at most. A takeover, a question or an answer holds its oldest open message. Failing those,
 * the oldest message that awaits approval is held, even while the agent works on an earlier one.
 */

/** Returns the event that says so. */
export function tellOfHold(task: TaskDraft, heldFor: HoldReason, author: 'agent' | 'server' = 'server'): number {
  const { state, reason, text } = HOLD_STATUSES[heldFor];
  return task.log({ author, state, message: statusMessage(text, reason) });
}

/** Holds the task's oldest open message. A later one that awaits approval gets its turn afterwards. */
export function holdOldest(task: TaskDraft, item: ItemDraft, reason: HoldReason, heldSeq: number): void {
  const other = task.heldItem;
  if (other && other !== item) other.move('queued');
  item.hold(reason, heldSeq);
}

/** Once no person has the task: offers its oldest message to the agent, and holds the next that awaits approval. */
export function moveOn(task: TaskDraft): void {
  const [oldest] = task.openItems;
  if (oldest?.row.state === 'queued' && !oldest.awaitsApproval) oldest.move('ready');
  const awaited = task.openItems.find((item) => item.awaitsApproval);
  if (!awaited) return;
  const seq = tellOfHold(task, 'approve-message');
  if (awaited.row.state !== 'held') awaited.hold('approve-message', seq);
}
