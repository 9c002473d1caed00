import type { Task } from '#protocol';
import type { Draft } from '../api/drafts.js';
import type { Upload } from '../files/attachments.js';
import { a2aCall, type Exchange, isOpen, newMessageId } from './a2a-call.js';

/** A2A's code for a message to a task that has finished. */
const UNSUPPORTED_OPERATION = -32004;

export interface Written {
  text: string;
  files: Upload[];
}

interface Outgoing extends Written {
  messageId: string;
  taskId?: string;
  contextId?: string;
}

type Sent = Exchange<{ task: Task }>;

async function send(handle: string, outgoing: Outgoing, unconfirmed: Draft): Promise<Sent> {
  const { text, files, ...ids } = outgoing;
  unconfirmed.write(JSON.stringify(outgoing));
  const sent: Sent = await a2aCall(handle, 'SendMessage', {
    message: { ...ids, role: 'ROLE_USER', parts: text.trim() === '' ? files : [{ text }, ...files] },
    configuration: { returnImmediately: true },
  });
  if (sent.status < 500) unconfirmed.write(null);
  return sent;
}

/**
 * Writes to a conversation's open task, or else starts its next one. A message whose fate is unknown stays in
 * `unconfirmed` and goes again exactly as it went, so that the server knows it for a repeat.
 */
export async function sendOnce(handle: string, written: Written, tasks: Task[], unconfirmed: Draft): Promise<Sent> {
  const earlier = JSON.parse(unconfirmed.read() ?? 'null') as Outgoing | null;
  const outgoing =
    earlier?.text === written.text && JSON.stringify(earlier.files) === JSON.stringify(written.files)
      ? earlier
      : { ...written, messageId: newMessageId(), taskId: tasks.findLast(isOpen)?.id, contextId: tasks[0]?.contextId };
  const sent = await send(handle, outgoing, unconfirmed);
  if (outgoing.taskId === undefined || sent.response.error?.code !== UNSUPPORTED_OPERATION) return sent;
  return send(handle, { ...written, messageId: newMessageId(), contextId: outgoing.contextId }, unconfirmed);
}
