import { pause, type Message, type Task } from '#client';
import type { Mirror } from './mirror.js';
import type { Remote } from './remote.js';

/** How long a stopped job waits to learn the ID of the task that it has just started, and for a cancel's answer. */
export const WIND_DOWN_MS = 4000;

export interface Following {
  signal: AbortSignal;
  /** The server has named its task. From here on, the task can be found again and canceled. */
  onNamed: (task: Task) => Promise<void>;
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
  const { signal, onNamed, onBroken } = following;
  signal.throwIfAborted();
  const request = new AbortController();
  let named = false;
  const onStop = () => void pause(named ? 0 : WIND_DOWN_MS, request.signal).then(() => request.abort());
  signal.addEventListener('abort', onStop);
  try {
    for await (const event of remote.stream(message, request.signal)) {
      mirror.apply(event);
      if (!named && mirror.task && mirror.isKept) {
        await onNamed(mirror.task);
        named = true;
      }
      if (mirror.settled || signal.aborted) break;
    }
    mirror.endStream();
  } catch (error) {
    if (!named || signal.aborted) throw error;
    onBroken(error);
  } finally {
    signal.removeEventListener('abort', onStop);
    request.abort();
  }
  signal.throwIfAborted();
}
