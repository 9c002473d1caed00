import { isFinished, isSettled, type TaskState } from '#protocol';

/** The states that tasks and inbox items can have. Queries and routines take their lists from here. */

/** A task's, spelled as the inbox API spells them. */
export const STATE_NAMES = [
  'submitted',
  'working',
  'input-required',
  'completed',
  'failed',
  'rejected',
  'canceled',
] as const;
export type StateName = (typeof STATE_NAMES)[number];

export const storedState = (name: StateName) => `TASK_STATE_${name.toUpperCase().replace('-', '_')}` as TaskState;

export const stateName = (state: TaskState) =>
  state.slice('TASK_STATE_'.length).toLowerCase().replace('_', '-') as StateName;

export const STORED_TASK_STATES = STATE_NAMES.map(storedState);
export const FINISHED_TASK_STATES = STORED_TASK_STATES.filter(isFinished);
export const OPEN_TASK_STATES = STORED_TASK_STATES.filter((state) => !isFinished(state));
/** Finished, or waiting for its caller. */
export const SETTLED_TASK_STATES = STORED_TASK_STATES.filter(isSettled);
/** Finished, and no part of their conversation. */
export const DISREGARDED_TASK_STATES = [storedState('rejected'), storedState('canceled')];
/** Those in which a task can end while its agent is still at work. */
export const BROKEN_OFF_TASK_STATES = [storedState('failed'), storedState('canceled')];

export const ITEM_STATES = [
  'queued', // behind an earlier message of its task
  'ready',
  'leased',
  'delayed', // until its next attempt
  'resting', // until its answerer may have been mended
  'held', // for a person
  'done',
  'dead', // given up, and kept for the operator
] as const;
export type ItemState = (typeof ITEM_STATES)[number];

export const CLOSED_ITEM_STATES: readonly ItemState[] = ['done', 'dead'];
export const OPEN_ITEM_STATES = ITEM_STATES.filter((state) => !CLOSED_ITEM_STATES.includes(state));
/** Open, and the agent's to deal with. */
export const AGENTS_ITEM_STATES = OPEN_ITEM_STATES.filter((state) => state !== 'held');
/** The agent's, and not behind an earlier message. */
export const FOREMOST_ITEM_STATES = AGENTS_ITEM_STATES.filter((state) => state !== 'queued');
/** Those in which a message can wait for its first lease. */
export const UNTRIED_ITEM_STATES: readonly ItemState[] = ['queued', 'ready', 'held'];
/** Those that end by themselves, at the item's `due_at`. */
export const TIMED_ITEM_STATES: readonly ItemState[] = ['leased', 'delayed', 'resting'];
/** Those in which the token of its latest lease can answer a message. */
export const ANSWERABLE_ITEM_STATES: readonly ItemState[] = ['leased', 'ready'];
/** Those in which an item that has failed waits for its answerer to work again. */
export const RETRYING_ITEM_STATES: readonly ItemState[] = ['resting', ...ANSWERABLE_ITEM_STATES];

/** Why an item is `held`. A task has at most one such item. */
export const HOLD_REASONS = [
  'approve-message',
  'approve-answer',
  'question', // the agent has asked its operators
  'taken-over',
  'reply', // the caller has written to a task that a person has
] as const;
export type HoldReason = (typeof HOLD_REASONS)[number];
