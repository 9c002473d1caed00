import type { Command } from 'commander';
import { answerText, errorMessage, RestanteError, type Restante, type Task } from '#client';
import { IN_TROUBLE, isSettled } from '#protocol';
import type { GlobalOptions } from './connection.js';
import { saveFlag, saveIfAsked } from './files.js';
import { timeLimit } from './flag-values.js';
import { note, oneLine, print, wantsJson, withoutEscapes } from './output.js';

/** Why an answer may take long, by the reason in the task's status. */
const DELAYS = new Map<unknown, string>([
  [IN_TROUBLE, 'The agent is in trouble. Your message is kept, and will be tried again.'],
  ['AWAITING_APPROVAL', "The task waits for a person's approval."],
  ['WITH_PERSON', 'The task waits for a person.'],
]);

export interface WaitFlags {
  wait?: boolean;
  timeout?: number;
  frame: boolean;
  save?: string;
}

export function addWaitFlags(command: Command): Command {
  return command
    .option('--wait', 'wait for the answer and print it')
    .option('--timeout <time>', 'wait, but no longer than this; the task goes on', timeLimit)
    .addOption(saveFlag("the answer's files"))
    .option('--no-frame', 'print an answer from outside your team as it is, for a program that is no model');
}

export function stateName({ status }: Task): string {
  return status.state.replace('TASK_STATE_', '').replace('_', '-').toLowerCase();
}

/** What the agent said, for whoever runs this command, which may be a model. What needs no frame stays exact. */
export async function shownAnswer(command: Command, client: Restante, to: string, task: Task): Promise<string> {
  const { frame, json } = command.optsWithGlobals<WaitFlags & GlobalOptions>();
  const exact = answerText(task);
  const shown = frame && !json ? await client.promptFrom(to, task) : exact;
  return shown === exact ? exact : withoutEscapes(shown);
}

/** Prints a task, and then saves its files, so that a failure to save does not lose the answer. JSON names them. */
export async function printWithFiles(
  command: Command,
  client: Restante,
  to: string,
  task: Task,
  text: string,
): Promise<void> {
  const json = wantsJson(command);
  if (!json) print(command, task, text);
  const saved = await saveIfAsked(command, () => client.filesFrom(to, task)).catch((error: unknown) => {
    const code = error instanceof RestanteError ? error.code : 'NOT_SAVED';
    throw new RestanteError(
      code,
      `${errorMessage(error)} "restante task show" can save task ${task.id}'s files later.`,
    );
  });
  if (json) print(command, { ...task, ...saved }, text);
}

/** Waits until the task is settled. Prints an answer or a question, and throws on any other end. */
export async function printAnswer(command: Command, client: Restante, to: string, sent: Task): Promise<void> {
  const { timeout } = command.opts<WaitFlags>();
  const signal = timeout === undefined ? undefined : AbortSignal.timeout(timeout * 1000);
  let task = sent;
  if (!isSettled(task.status.state)) {
    if (process.stderr.isTTY) note(command, `Waiting for the answer to task ${task.id}`);
    let told: string | undefined;
    const onWaiting = (waiting: Task) => {
      const delay = DELAYS.get(waiting.status.message?.metadata?.reason);
      if (delay && delay !== told) note(command, `${delay} You can stop waiting: task ${oneLine(sent.id)} goes on.`);
      told = delay;
    };
    task = await client.waitForTask(to, task.id, { signal, onWaiting }).catch((error: unknown) => {
      if (!signal?.aborted) throw error;
      throw new RestanteError('NO_ANSWER_YET', `Task ${sent.id} has no answer yet, and stays open. ${told ?? ''}`);
    });
  }
  const state = stateName(task);
  const failed = ['failed', 'rejected', 'canceled'].includes(state);
  const answer = await shownAnswer(command, client, to, task);
  await printWithFiles(command, client, to, task, failed ? '' : answer);
  if (failed) throw new RestanteError(`TASK_${state.toUpperCase()}`, `Task ${state}: ${answer || task.id}`);
  if (state !== 'completed') note(command, `The agent asks back. Send it your answer with --task ${oneLine(task.id)}`);
}
