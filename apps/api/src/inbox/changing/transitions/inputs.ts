import type { ArtifactInput, Part, ReleaseRequest, ReplyState } from '#protocol';
import type { ArtifactChange } from '../../../tasks/index.js';
import type { FaultNote } from '../item-draft.js';

export interface Reply {
  state: ReplyState;
  parts: Part[];
  artifacts?: ArtifactInput[];
}

export interface Progress {
  text?: string;
  artifact?: ArtifactInput;
  append?: boolean;
  lastChunk?: boolean;
  resumesAttempt?: number;
}

/** What moderation lets a caller see of words that have passed, given what may yet follow them. */
export interface Clearance {
  /** Earlier chunks that were withheld, and now go out first. */
  released?: ArtifactChange[];
  withholdsText?: boolean;
  withholdsChunk?: boolean;
}

/** Why the server gives up on a task. */
export interface Failure {
  /** The task's status message. */
  why: string;
  /** Names it there for programs. */
  reason?: string;
  /** Whether the agent may be at work on the task without knowing. */
  stopsAgent?: boolean;
  state?: 'failed' | 'rejected';
}

/** Why an attempt gave no answer. */
export interface FaultReport extends FaultNote {
  /** What the caller is told if its task ends at once: at the message's fault, or because it is an invoke. */
  failure?: Failure;
}

export type Release = Omit<ReleaseRequest, 'leaseToken'>;
