import type { Command } from 'commander';
import { answerText, errorMessage, hasCode, RestanteError, type Restante, type Task } from '#client';
import { IN_TROUBLE, isId, isSettled } from '#protocol';
import { type GlobalOptions, management } from '../connection.js';
import { bulkCommands } from '../desk/bulk.js';
import { readingCommands } from '../desk/reading.js';
import { steppingInCommands } from '../desk/stepping-in.js';
import { isIdStart, wholeId } from '../desk/task-ids.js';
import { saveFlag, saveIfAsked } from '../files.js';
import { timeLimit } from '../input.js';
import { connectAsSender } from '../kept-tokens.js';
import { note, oneLine, print, withoutEscapes } from '../output.js';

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

function stateName({ status }: Task): string {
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
async function printWithFiles(command: Command, client: Restante, to: string, task: Task, text: string): Promise<void> {
  const { json } = command.optsWithGlobals<GlobalOptions>();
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

/** Only an operator can look up the start of an ID. For anybody else it goes to the agent as it is. */
async function sentTaskId(command: Command, client: Restante, to: string, typed: string): Promise<string> {
  const handle = client.handleOf(to);
  if (handle === undefined || !isIdStart(typed)) return typed.trim();
  return wholeId(management(command), handle, typed).catch((error: unknown) => {
    if (hasCode(error, 'FORBIDDEN', 'NOT_FOUND')) return typed.trim();
    throw error;
  });
}

export function taskCommands(program: Command): void {
  const task = program.command('task').description("read or cancel a task that you sent, or work an agent's inbox");

  addWaitFlags(task.command('show <handle-or-url> <id>'))
    .description('print the state of a task that you sent, and what the agent last said')
    .action(async (to: string, id: string, { wait, timeout }: WaitFlags, command: Command) => {
      const client = await connectAsSender(command, to);
      const found = await client.getTask(to, await sentTaskId(command, client, to, id)).catch((error: unknown) => {
        if (!hasCode(error, 'TASK_NOT_FOUND') || client.handleOf(to) === undefined) throw error;
        throw new RestanteError(
          error.code,
          `${error.message} An operator reads others' tasks with "restante task read".`,
        );
      });
      const resentAs = found.metadata?.resentAs;
      if (typeof resentAs === 'string' && isId(resentAs))
        note(command, `Its message was sent again, as task ${resentAs}`);
      if (wait || timeout) await printAnswer(command, client, to, found);
      else
        await printWithFiles(
          command,
          client,
          to,
          found,
          `${stateName(found)}\n${await shownAnswer(command, client, to, found)}`.trimEnd(),
        );
    });

  task
    .command('cancel <handle-or-url> <id>')
    .description('cancel a task that you sent')
    .action(async (to: string, id: string, _options, command: Command) => {
      const client = await connectAsSender(command, to);
      const canceled = await client.cancelTask(to, await sentTaskId(command, client, to, id));
      print(command, canceled, stateName(canceled));
    });

  readingCommands(task);
  steppingInCommands(task);
  bulkCommands(task);
}
