import { AsyncLocalStorage } from 'node:async_hooks';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Set around a handler, so that whatever it sends continues its task's chain and stops with its job. */
export const jobInHand = new AsyncLocalStorage<{
  url: string;
  taskId: string;
  traceparent?: string;
  signal: AbortSignal;
  hasForeignAnswer?: boolean;
}>();

/** A job's own, even if that is none: the process's variable is about something else. */
export function traceInHand(): string | undefined {
  const job = jobInHand.getStore();
  return job ? job.traceparent : process.env.TRACEPARENT;
}

/** Under `listen --exec` each call may be a process of its own, and the run's directory is all that they share. */
function foreignAnswerFile(): string | undefined {
  const stateFile = process.env.RESTANTE_STATE_FILE;
  return stateFile && join(dirname(stateFile), 'foreign-answer');
}

/** The job has read another server's answer, of which its own server knows nothing. */
export async function noteForeignAnswer(): Promise<void> {
  const [job, file] = [jobInHand.getStore(), foreignAnswerFile()];
  if (job) job.hasForeignAnswer = true;
  else if (file && existsSync(dirname(file))) await writeFile(file, '');
}

export function hasForeignAnswer(): boolean {
  const job = jobInHand.getStore();
  return job ? job.hasForeignAnswer === true : existsSync(foreignAnswerFile() ?? '');
}
