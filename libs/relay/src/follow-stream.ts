import { AgentFault, pause, type Message, type Task } from '#client';
import type { StreamResponse } from '#protocol';
import type { Mirror } from './mirror.js';
import type { Remote } from './remote.js';
import type { ReturnedFiles } from './returned-files.js';

/** How long a stopped job waits to learn the ID of the task that it has just started, and for a cancel's answer. */
export const WIND_DOWN_MS = 4000;

export type TaskName = Pick<Task, 'id' | 'contextId'>;

/** A bare message names no task that could be asked for. */
function nameIn(event: StreamResponse): TaskName | undefined {
  if ('message' in event) return undefined;
  if ('task' in event) return event.task;
  const { taskId: id, contextId } = 'statusUpdate' in event ? event.statusUpdate : event.artifactUpdate;
  return { id, contextId };
}

export interface Following {
  signal: AbortSignal;
  files: ReturnedFiles;
  traceparent?: string;
  /** The server has named its task. From here on, the task can be found again and canceled. */
  onNamed: (task: TaskName) => Promise<void>;
  /** The stream broke after that. The task runs on, and can be polled. */
  onBroken: (error: unknown) => void;
}

/** Sends a message, and feeds the events that follow into the mirror until the task settles or the stream ends. */
export async function followStream(
  remote: Remote,
  message: Message,
  mirror: Mirror,
  following: Following,
): Promise<void> {
  const { signal, files, onNamed, onBroken } = following;
  signal.throwIfAborted();
  const request = new AbortController();
  let named = false;
  const onStop = () => void pause(named ? 0 : WIND_DOWN_MS, request.signal).then(() => request.abort());
  signal.addEventListener('abort', onStop);
  try {
    for await (const event of remote.stream(message, request.signal, following.traceparent)) {
      const name = named ? undefined : nameIn(event);
      if (name) {
        await onNamed(name);
        named = true;
      }
      mirror.apply(await files.inEvent(event));
      if (mirror.settled || signal.aborted) break;
    }
    mirror.endStream();
  } catch (error) {
    if (!named || !mirror.task || signal.aborted || error instanceof AgentFault) throw error;
    onBroken(error);
  } finally {
    signal.removeEventListener('abort', onStop);
    request.abort();
  }
  signal.throwIfAborted();
}
