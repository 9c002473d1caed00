// The process of the agent that users get: `listen` of restante/client, with a handler.
import { Restante } from 'restante/client';
import { digestOf, inlinePart } from './files.js';
import { joinDrill } from './forked-agent.js';
import { entryFor, planOf, workOut } from './plans.js';

const { url, token, leaseSeconds, note } = joinDrill();
/** By item, until the listener says what became of it. */
const answers = new Map();

async function handler(job) {
  const at = Date.now();
  note(entryFor(job, at, await Promise.all(job.files.map(async (file) => digestOf(await file.read())))));
  if (planOf(job) === 'progress') await job.progress('Working');
  const { state, text, way, file } = await workOut(job, note, at + leaseSeconds * 1000);
  answers.set(job.id, { text, way });
  if (way === 'inline') return { state, parts: [{ text }, inlinePart(file)] };
  return { state, text, files: file && [file] };
}

function onEvent({ type, item, error }) {
  if (type === 'failed') note({ event: 'broke', what: `a job of the library failed: ${error}` });
  if (type !== 'answered' && type !== 'refused') return;
  note({ event: 'replied', taskId: item.taskId, ...answers.get(item.id), taken: type === 'answered', byLibrary: true });
  answers.delete(item.id);
}

await new Restante({ url, token }).listen(handler, { concurrency: 32, onEvent });
