import type { Command } from 'commander';
import { answerText, RestanteError, type Restante, type Task } from '#client';
import { IN_TROUBLE, isId, isSettled } from '#protocol';
import type { GlobalOptions } from '../connection.js';
import { timeLimit } from '../input.js';
import { connectAsSender } from '../kept-tokens.js';
import { note, oneLine, print, withoutEscapes } from '../output.js';

export interface WaitFlags {
  wait?: boolean;
  timeout?: number;
  frame: boolean;
}

export function addWaitFlags(command: Command): Command {
  return command
    .option('--wait', 'wait for the answer and print it')
    .option('--timeout <time>', 'wait, but no longer than this; the task goes on', timeLimit)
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

/** Waits until the task is settled. Prints an answer or a question, and throws on any other end. */
export async function printAnswer(command: Command, client: Restante, to: string, sent: Task): Promise<void> {
  const { timeout } = command.opts<WaitFlags>();
  const signal = timeout === undefined ? undefined : AbortSignal.timeout(timeout * 1000);
  let task = sent;
  if (!isSettled(task.status.state)) {
    if (process.stderr.isTTY) note(command, `Waiting for the answer to task ${task.id}`);
    let told = false;
    const onWaiting = (waiting: Task) => {
      if (told || waiting.status.message?.metadata?.reason !== IN_TROUBLE) return;
      told = true;
      note(command, 'The agent is in trouble. Your message is kept, and will be tried again.');
    };
    task = await client.waitForTask(to, task.id, { signal, onWaiting }).catch((error: unknown) => {
      if (!signal?.aborted) throw error;
      throw new RestanteError('NO_ANSWER_YET', `Task ${sent.id} has no answer yet, and stays open.`);
    });
  }
  const state = stateName(task);
  const failed = ['failed', 'rejected', 'canceled'].includes(state);
  const answer = await shownAnswer(command, client, to, task);
  print(command, task, failed ? '' : answer);
  if (failed) throw new RestanteError(`TASK_${state.toUpperCase()}`, `Task ${state}: ${answer || task.id}`);
  if (state !== 'completed') note(command, `The agent asks back. Send it your answer with --task ${oneLine(task.id)}`);
}

export function taskCommands(program: Command): void {
  const task = program.command('task').description('read or cancel a task that you sent');

  addWaitFlags(task.command('show <handle-or-url> <id>'))
    .description("print a task's state and what the agent last said")
    .action(async (to: string, id: string, { wait, timeout }: WaitFlags, command: Command) => {
      const client = await connectAsSender(command, to);
      const found = await client.getTask(to, id.trim());
      const resentAs = found.metadata?.resentAs;
      if (typeof resentAs === 'string' && isId(resentAs))
        note(command, `Its message was sent again, as task ${resentAs}`);
      if (wait || timeout) await printAnswer(command, client, to, found);
      else print(command, found, `${stateName(found)}\n${await shownAnswer(command, client, to, found)}`.trimEnd());
    });

  task
    .command('cancel <handle-or-url> <id>')
    .description('cancel a task')
    .action(async (to: string, id: string, _options, command: Command) => {
      const canceled = await (await connectAsSender(command, to)).cancelTask(to, id.trim());
      print(command, canceled, stateName(canceled));
    });
}
