import {
  ANSWER_ARTIFACT_ID,
  type Artifact,
  IN_TROUBLE,
  markedOutside,
  type Task,
  type TaskState,
  type TaskStatus,
} from '#protocol';
import { placeMessage, type TaskEvent, type TaskPlace } from './task-event.js';

type ReadEvent = Omit<TaskEvent, 'state'>;

export interface StoredTask extends TaskPlace {
  state: TaskState;
  statusAt: string;
  statusSeq: number;
  lastSeq: number;
  resentAs: string | null;
  /** A teammate asked with team text, and the agent has read an outside answer for it, or is on another server. */
  bringsOutsideText: boolean;
  events: ReadEvent[];
}

export interface TaskShape {
  /** Keeps the last messages; 0 leaves the history out. */
  historyLength?: number;
  withoutArtifacts?: boolean;
  /** The reader is the task's agent, so the messages that are kept from it are left out. */
  forAgent?: boolean;
}

export function statusOf(
  task: TaskPlace,
  state: TaskState,
  event: ReadEvent | undefined,
  at: string | Date,
): TaskStatus {
  const message = event?.message && event.author !== 'caller' ? placeMessage(event.message, task) : undefined;
  return { state, message, timestamp: new Date(at).toISOString() };
}

function foldArtifacts(events: ReadEvent[], status: TaskStatus): Artifact[] {
  const artifacts = new Map<string, Artifact>();
  let isAnswerWhole = false;
  for (const { artifact, append, lastChunk = false } of events.flatMap((event) => event.artifacts ?? [])) {
    const started = append ? artifacts.get(artifact.artifactId) : undefined;
    if (started) started.parts.push(...artifact.parts);
    else artifacts.set(artifact.artifactId, artifact);
    if (artifact.artifactId === ANSWER_ARTIFACT_ID) isAnswerWhole = lastChunk;
  }
  // Many clients show an artifact as the answer whatever the state is, so half of one goes with the attempt that failed.
  if (status.message?.metadata?.reason === IN_TROUBLE && !isAnswerWhole) artifacts.delete(ANSWER_ARTIFACT_ID);
  return [...artifacts.values()];
}

/** A task as its caller sees it, from its log. */
export function foldTask(stored: StoredTask, { historyLength }: TaskShape): Task {
  const { id, contextId, events } = stored;
  const statusEvent = events.find((event) => event.seq === stored.statusSeq);
  const task: Task = { id, contextId, status: statusOf(stored, stored.state, statusEvent, stored.statusAt) };
  if (stored.resentAs) task.metadata = { resentAs: stored.resentAs };
  if (stored.bringsOutsideText) task.metadata = markedOutside(task.metadata);
  const artifacts = foldArtifacts(events, task.status);
  if (artifacts.length > 0) task.artifacts = artifacts;
  if (historyLength !== 0) {
    const history = events.flatMap(({ inHistory, message }) =>
      inHistory && message ? placeMessage(message, stored) : [],
    );
    task.history = historyLength === undefined ? history : history.slice(-historyLength);
  }
  return task;
}
