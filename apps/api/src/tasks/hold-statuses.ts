import type { TaskState } from '#protocol';
import type { HoldReason } from '../common/index.js';

export interface HoldStatus {
  state: TaskState;
  /** Names the status for programs, in its message's metadata. */
  reason: 'AWAITING_APPROVAL' | 'WITH_PERSON';
  text: string;
}

const TAKEN_OVER: HoldStatus = {
  state: 'TASK_STATE_WORKING',
  reason: 'WITH_PERSON',
  text: 'A person has taken over this task.',
};

/** What a caller is told while its task waits for a person. The routines read this too. */
export const HOLD_STATUSES: Record<HoldReason, HoldStatus> = {
  'approve-message': {
    state: 'TASK_STATE_SUBMITTED',
    reason: 'AWAITING_APPROVAL',
    text: 'Your message is waiting for a person to approve it.',
  },
  'approve-answer': {
    state: 'TASK_STATE_WORKING',
    reason: 'AWAITING_APPROVAL',
    text: 'The answer is waiting for a person to approve it.',
  },
  question: { state: 'TASK_STATE_WORKING', reason: 'WITH_PERSON', text: 'This task is waiting for a person.' },
  'taken-over': TAKEN_OVER,
  reply: TAKEN_OVER,
};
