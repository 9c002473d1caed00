import { ifGiven } from '../api/if-given.js';
import type { Upload } from '../files/attachments.js';
import type { Move } from './moves.js';
import { type Decision, decisionOf, type Thread } from './thread.js';

/** What a person writes. Each has a draft of its own, so that a private note cannot go out as a reply. */
export type Purpose = 'edit' | 'reject' | 'note' | 'reply';

/** A button that sends. The last of a list is its main one. */
export interface Choice {
  label: string;
  hotkey?: string;
  needsText?: boolean;
  move: (text: string, files: Upload[]) => Move;
}

/** A box to write in, with the button that opens it and the ways to send it. */
export interface Box {
  purpose: Purpose;
  opener: string;
  hotkey: string;
  label: string;
  hint: string;
  placeholder?: string;
  choices: Choice[];
}

/** What can be done with a task as it stands. */
export interface Offer {
  says?: string;
  boxes: Box[];
  /** The box that is open until another is chosen. Without one, `atOnce` is offered. */
  usual?: Box;
  atOnce?: Choice;
}

export const TURNED_DOWN = 'A person has reviewed this request and turned it down.';

const reply = (hint: string): Box => ({
  purpose: 'reply',
  opener: 'Reply',
  hotkey: 'R',
  label: 'Your reply',
  hint,
  choices: [
    { label: 'Reject', needsText: true, move: (text, files) => ({ verb: 'reply', text, files, state: 'rejected' }) },
    {
      label: 'Ask back',
      needsText: true,
      move: (text, files) => ({ verb: 'reply', text, files, state: 'input-required' }),
    },
    { label: 'Answer', needsText: true, move: (text, files) => ({ verb: 'reply', text, files, state: 'completed' }) },
  ],
});

const note = (opener: string, ...choices: Choice[]): Box => ({
  purpose: 'note',
  opener,
  hotkey: 'N',
  label: 'Note for the agent',
  hint: 'Private: the caller never sees it.',
  choices,
});

const handBack = (label: string): Choice => ({
  label,
  needsText: true,
  move: (text) => ({ verb: 'hand-back', note: text }),
});

const decide = (label: string, hotkey: string, approved: boolean): Choice => ({
  label,
  hotkey,
  move: (text) => ({ verb: 'hand-back', note: ifGiven(text), approved }),
});

const REJECT: Box = {
  purpose: 'reject',
  opener: 'Reject',
  hotkey: 'X',
  label: 'Reason for the caller',
  hint: 'This ends the task.',
  placeholder: TURNED_DOWN,
  choices: [
    { label: 'Reject', move: (text) => ({ verb: 'reply', text: ifGiven(text) ?? TURNED_DOWN, state: 'rejected' }) },
  ],
};

const EDIT: Box = {
  purpose: 'edit',
  opener: 'Edit',
  hotkey: 'E',
  label: 'The answer',
  hint: 'The caller gets only this text.',
  choices: [{ label: 'Approve with changes', needsText: true, move: (text) => ({ verb: 'approve', text }) }],
};

const APPROVE: Choice = { label: 'Approve', hotkey: 'A', move: () => ({ verb: 'approve' }) };
const IN_ITS_PLACE = reply('It goes to the caller, in the agent’s place.');
const DECIDE = note(
  'Note',
  handBack('Send only the note'),
  decide('Decline', 'X', false),
  decide('Approve', 'A', true),
);

const DECISION_OFFERS: Record<Decision, Offer> = {
  'approve-message': {
    says: 'The agent sees this message only if you approve it.',
    boxes: [
      IN_ITS_PLACE,
      note('Add a note', {
        label: 'Approve with the note',
        move: (text) => ({ verb: 'approve', note: ifGiven(text) }),
      }),
      REJECT,
    ],
    atOnce: APPROVE,
  },
  'approve-answer': {
    says: 'The caller sees this answer only if you approve it.',
    boxes: [IN_ITS_PLACE, note('Send back', handBack('Send back to the agent')), REJECT, EDIT],
    atOnce: APPROVE,
  },
  question: {
    says: 'The agent asks you, and goes on with your decision.',
    boxes: [IN_ITS_PLACE, DECIDE],
    usual: DECIDE,
  },
};

/** What a held answer does once it is approved. */
export const EFFECTS = {
  completed: 'It completes the task.',
  'input-required': 'It asks the caller back.',
  rejected: 'It rejects the task.',
  failed: 'It fails the task.',
};

const OWN_REPLY = reply('It goes to the caller.');
const TAKEN_OVER: Offer = {
  says: 'A person has this task until it is finished or handed back. The agent gets none of its messages.',
  boxes: [note('Note for the agent', handBack('Hand back with the note')), OWN_REPLY],
  usual: OWN_REPLY,
};

const STEPPING_IN = reply('Your reply ends the agent’s lease.');
const WITH_THE_AGENT: Offer = { boxes: [STEPPING_IN], usual: STEPPING_IN };

export function offerFor(task: Thread): Offer {
  const decision = decisionOf(task);
  if (decision) return DECISION_OFFERS[decision];
  return task.open && task.withPerson ? TAKEN_OVER : WITH_THE_AGENT;
}
