import type { ItemDraft } from '../item-draft.js';

/** An operator's moves on an item that was given up. */

/** The outcome of an item that can be restored. */
export const DISMISSED = 'dismissed';

/** Gives an answer or a cancel that ran out of attempts all of them again. */
export function revive(item: ItemDraft): void {
  item.health = 'forgiven';
  item.setAttempt(0);
  item.endLease();
  item.move('ready');
}

/** Closes an item that was given up. */
export function dismiss(item: ItemDraft): void {
  item.row.outcome = DISMISSED;
  item.close();
}

/** Closes a message that was given up, for good: a new task has it now. */
export function closeResent(item: ItemDraft): void {
  item.close();
}

/** Undoes a dismissal. Returns false if there was none. */
export function restore(item: ItemDraft): boolean {
  if (item.row.outcome !== DISMISSED) return false;
  item.row.outcome = null;
  item.move('dead');
  return true;
}
