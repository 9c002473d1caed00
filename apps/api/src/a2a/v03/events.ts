import { setTimeout as delay } from 'node:timers/promises';
import { isSettled, type Task, type TaskStatus, type TaskUpdate } from '#protocol';
import type { TaskPlace } from '../../tasks/index.js';
import { keptMessage } from '../answer-waits.js';
import type { TaskStream } from '../streams/streams.service.js';
import { artifactIn03, artifactsOf, statusIn03, taskIn03 } from './results.js';

/**
 * A stream in the one shape from which every 0.3 client takes the answer once: a status, each artifact whole, and a
 * final status. Clients put progress text in front of the answer, keep only the last of several chunks, and show the
 * caller's own words if the task comes first, so none of those is sent.
 */

/**
 * Mastra and Vercel's provider see a question or a failure only in a task, which may only come first, while ADK would
 * show it twice. The first two send no `configuration`, so such a stream's first event is `held` for the outcome.
 * Any other send is told its `status`, and with it the task's ID, at once. A subscription starts with the `task`.
 */
export type Start = 'held' | 'status' | 'task';

const HOLD_MS = 300_000;

interface Source {
  place: TaskPlace;
  updates: AsyncIterator<TaskUpdate[]>;
  /** The task as it stands. */
  read: () => Promise<Task>;
}

function statusEvent({ id: taskId, contextId }: TaskPlace, status: TaskStatus, final = false): object {
  return { kind: 'status-update', taskId, contextId, status: statusIn03(status), final };
}

const bare = ({ state, timestamp }: TaskStatus): TaskStatus => ({ state, timestamp });

/** The next status that matters, or undefined if the updates end first. */
async function nextStatus({ updates }: Source): Promise<TaskStatus | undefined> {
  for (let batch; !(batch = await updates.next()).done;) {
    const statuses = batch.value.flatMap((update) => ('statusUpdate' in update ? update.statusUpdate.status : []));
    const status = statuses.find(({ state }) => isSettled(state)) ?? statuses.at(-1);
    if (status) return status;
  }
  return undefined;
}

async function outcomeEvents({ place, read }: Source, status: TaskStatus, isFirst: boolean): Promise<object[]> {
  const task = { ...(await read()), status };
  const last = statusEvent(place, status, true);
  if (isFirst && status.state !== 'TASK_STATE_COMPLETED') return [taskIn03(task), last];
  const opening = isFirst ? [statusEvent(place, { state: 'TASK_STATE_WORKING', timestamp: status.timestamp })] : [];
  const about = { kind: 'artifact-update', taskId: place.id, contextId: place.contextId, lastChunk: true };
  return [...opening, ...artifactsOf(task).map((artifact) => ({ ...about, artifact: artifactIn03(artifact) })), last];
}

async function* eventsFrom(source: Source, latest: TaskStatus, start: Start): AsyncGenerator<object[]> {
  const { place } = source;
  if (start !== 'task' && isSettled(latest.state)) {
    yield await outcomeEvents(source, latest, true);
    return;
  }
  if (start === 'task') yield [taskIn03({ ...place, status: latest })];
  if (start === 'status') yield [statusEvent(place, latest)];
  const over = new AbortController();
  let hold = start === 'held' ? delay(HOLD_MS, 'held' as const, { ref: false, signal: over.signal }) : undefined;
  let next = nextStatus(source);
  try {
    for (;;) {
      const status = await (hold ? Promise.race([next, hold]) : next);
      if (status === 'held') {
        hold = undefined;
        yield [statusEvent(place, bare(latest))];
      } else if (status === undefined) {
        // The server is stopping, and a stream that just ended would pass for an empty answer.
        const kept = { ...latest, message: keptMessage(place) };
        yield [...(hold ? [taskIn03({ ...place, status: kept })] : []), statusEvent(place, kept, true)];
        return;
      } else if (isSettled(status.state)) {
        yield await outcomeEvents(source, status, hold !== undefined);
        return;
      } else {
        if (!hold && status.state !== latest.state) yield [statusEvent(place, bare(status))];
        latest = bare(status);
        next = nextStatus(source);
      }
    }
  } finally {
    over.abort();
  }
}

export function eventsIn03({ task, updates }: TaskStream, read: Source['read'], start: Start): AsyncIterable<object[]> {
  const source = { place: { id: task.id, contextId: task.contextId }, updates: updates[Symbol.asyncIterator](), read };
  return eventsFrom(source, isSettled(task.status.state) ? task.status : bare(task.status), start);
}
