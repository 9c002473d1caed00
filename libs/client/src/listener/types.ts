import type { InboxItem, Part, ProgressRequest, ReplyRequest, ReplyState } from '#protocol';
import type { OutgoingFile } from '../files/outgoing.js';
import type { ReceivedFile } from '../files/received.js';

export const ASK_PERSON = 'ask-person';
export type AnswerState = ReplyState | typeof ASK_PERSON;

/** With the state `ask-person`, its text is a question for the agent's operators, and the caller sees none of it. */
export type Reply = Omit<ReplyRequest, 'leaseToken' | 'state'> & { state?: AnswerState; files?: OutgoingFile[] };
export type Progress = Omit<ProgressRequest, 'leaseToken' | 'resumesAttempt'>;

/** A message, or another agent's answer, in a handler's hands. */
export interface Job extends InboxItem {
  /** The message's files. A sender's own URLs are not among them. */
  files: Required<ReceivedFile>[];
  /** `text` as it is safe to put before a model: framed if it comes from outside. */
  prompt: string;
  /** Aborts with a `JobStopped`. Whatever the handler returns after that is dropped. */
  signal: AbortSignal;
  /** Tells the caller how it is going. Never throws: it resolves to whether the server took it. */
  progress: (update: string | Progress) => Promise<boolean>;
  /** Takes a copy of a file, which goes with the answer as if that had it in `files`. */
  attach: (file: OutgoingFile) => Promise<void>;
  /** Stores a file now, and resolves to a part for an artifact or a progress report. */
  upload: (file: OutgoingFile) => Promise<Part>;
}

/**
 * Returns the answer, or nothing if there is none. Throwing has the item tried again later. What it returns
 * for an `answer` item goes nowhere, so two agents cannot keep each other talking.
 */
export type Handler = (job: Job) => HandlerResult | Promise<HandlerResult>;

// eslint-disable-next-line @typescript-eslint/no-invalid-void-type -- a handler need not return anything
export type HandlerResult = Reply | string | void;

const STOP_MESSAGES = {
  canceled: 'The task is over: it was canceled, ran out of time or was answered by someone else.',
  timeout: 'The time limit was reached.',
  shutdown: 'The listener is stopping.',
} as const;

export class JobStopped extends Error {
  override readonly name = 'JobStopped';

  constructor(readonly why: keyof typeof STOP_MESSAGES) {
    super(STOP_MESSAGES[why]);
  }
}

/** `item` holds the message and the task's ID, which do not belong in a log. */
export type ListenerEvent =
  | { type: 'started' | 'adopted' | 'lease-lost' | 'canceled' | 'returned' | 'kept'; item: InboxItem }
  | { type: 'answered'; item: InboxItem; state: AnswerState; awaitsApproval?: true }
  | { type: 'failed' | 'refused' | 'retrying' | 'warning'; item: InboxItem; error: unknown }
  | { type: 'offline'; error: unknown }
  | { type: 'online' };

export interface ListenOptions {
  /** How many jobs run at once; 1 by default. The items of one conversation always run one after another. */
  concurrency?: number;
  /** A job that runs longer is stopped, and counts as failed. No limit by default. */
  timeoutSeconds?: number;
  /** The length of each lease; by default the agent's setting. It is how long an item waits after a crash. */
  leaseSeconds?: number;
  /** `false` leaves other agents' answers in the inbox. */
  answers?: boolean;
  /** Where finished answers wait until the server has them. Without it they wait in memory. One for each agent. */
  stateDir?: string;
  /** Variables whose values may appear in answers, though they look like secrets. */
  notSecret?: string[];
  /** Variables beside the process's own, whose secrets are kept out of answers in the same way. */
  variables?: Record<string, string>;
  /** Those of `variables` that are secrets, though their names do not say so. */
  secret?: string[];
  /** Stops the listener. Running jobs are aborted and given back at no cost in attempts. */
  signal?: AbortSignal;
  /** Resolves once the inbox is empty and every job is done, for an agent that a webhook or a timer wakes. */
  untilEmpty?: boolean;
  /** Hears of every canceled task that the agent had seen, whether or not a job is running for it. */
  onCanceled?: (item: InboxItem) => Promise<void> | void;
  /** Hears what the listener does. By default, failures are written to standard error. */
  onEvent?: (event: ListenerEvent) => void;
}
