import { setTimeout as delay } from 'node:timers/promises';

const LOOK_EVERY_MS = 500;
const REASONS = ['approve-message', 'approve-answer', 'question'];

/** What to do with a thread: the call, and for the ledger the `message` or the `answer` that it lets through. */
function decide({ held, events }) {
  if (held.reason === 'question') return { verb: 'hand-back', body: { note: held.text, approved: true } };
  if (held.reason === 'approve-answer') {
    // One in four, and the same whenever this answer is read.
    const text = /[0-3]$/.test(held.text) ? held.text.replace(' ', ' edited ') : undefined;
    return { verb: 'approve', body: { text }, original: held.text, answer: text ?? held.text };
  }
  const message = events.findLast(({ author }) => author === 'caller').text;
  if (!message.startsWith('spam')) return { verb: 'approve', message };
  return { verb: 'reply', body: { state: 'rejected', text: 'rejected as spam' }, answer: 'rejected as spam' };
}

/** Works off what one agent has waiting for a person, until the stage closes. */
export async function operate(line, token, handle) {
  const read = async (path) => (await line.insist(`/api/v1${path}`, token)).body;

  async function settle({ taskId }) {
    const path = `/agents/${handle}/tasks/${taskId}`;
    const thread = await read(path);
    if (!thread.held) return;
    const { verb, body, ...cleared } = decide(thread);
    // Noted first, since a decision may commit although no word of that comes back.
    line.note({ event: 'cleared', taskId, at: Date.now(), ...cleared });
    const seenSeq = thread.events.at(-1).seq;
    const { status } = await line.insist(`/api/v1${path}/${verb}`, token, { ...body, seenSeq });
    if (status === 204 && cleared.answer) line.note({ event: 'sent', taskId, text: cleared.answer, taken: true });
  }

  for (; ; await delay(LOOK_EVERY_MS)) {
    const reasons = REASONS.map((reason) => `&reason=${reason}`).join('');
    await Promise.all((await read(`/workspaces/main/attention?agent=${handle}${reasons}`)).items.map(settle));
  }
}
