import type { Artifact, Message, Part, ReplyState, TaskState } from '#protocol';
import type { FileSigner } from '../files/index.js';

/** A message as stored: the IDs of its task and context are the task's to tell. */
export type StoredMessage = Omit<Message, 'taskId' | 'contextId'>;

export interface ArtifactChange {
  artifact: Artifact;
  append?: boolean;
  lastChunk?: boolean;
}

export const ASIDE_KINDS = [
  // The agent's
  'progress',
  'answer',
  'question',
  // An operator's
  'approved',
  'edited',
  'declined',
  'handed-back',
] as const;
export type AsideKind = (typeof ASIDE_KINDS)[number];

/** What only operators read. It is kept apart from `message` and `artifacts`, so that no other reader can come upon it. */
export interface Aside {
  kind: AsideKind;
  parts?: Part[];
  artifacts?: ArtifactChange[];
  /** Of an answer. */
  state?: ReplyState;
}

/** One entry of a task's log. With a `state` it is a new status, whose message it is unless the caller wrote it. */
export interface TaskEvent {
  seq: number;
  author: 'caller' | 'agent' | 'server';
  state: TaskState | null;
  message: StoredMessage | null;
  inHistory: boolean;
  artifacts: ArtifactChange[] | null;
  /** Progress that its caller is not shown, or not yet. Only moderation reads it back. */
  withheld?: Partial<Pick<TaskEvent, 'message' | 'artifacts'>>;
  aside?: Aside;
}

export interface TaskPlace {
  id: string;
  contextId: string;
}

export function placeMessage(message: StoredMessage, task: TaskPlace): Message {
  return { ...message, taskId: task.id, contextId: task.contextId };
}

type Said = Partial<Pick<TaskEvent, 'message' | 'artifacts' | 'withheld' | 'aside'>>;

/** Every part that an event holds, whoever may read it. */
export function partsOfEvent({ message, artifacts, withheld, aside }: Said): Part[] {
  const changes = [...(artifacts ?? []), ...(withheld?.artifacts ?? []), ...(aside?.artifacts ?? [])];
  return [message, withheld?.message, aside, ...changes.map(({ artifact }) => artifact)].flatMap(
    (holder) => holder?.parts ?? [],
  );
}

/** An event as its caller reads it. */
export function withFileUrls<Event extends Said>(event: Event, signer: FileSigner): Event {
  const { message, artifacts } = event;
  return {
    ...event,
    message: message && signer.signed(message),
    artifacts: artifacts && artifacts.map((change) => ({ ...change, artifact: signer.signed(change.artifact) })),
  };
}
