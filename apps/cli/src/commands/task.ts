import type { Command } from 'commander';
import { hasCode, RestanteError, type Restante } from '#client';
import { isId } from '#protocol';
import { addWaitFlags, printAnswer, printWithFiles, shownAnswer, stateName, type WaitFlags } from '../answers.js';
import { management } from '../connection.js';
import { bulkCommands } from '../desk/bulk.js';
import { readingCommands } from '../desk/reading.js';
import { steppingInCommands } from '../desk/stepping-in.js';
import { isIdStart, wholeId } from '../desk/task-ids.js';
import { connectAsSender } from '../kept-tokens.js';
import { note, print } from '../output.js';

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
      if (wait || timeout) return printAnswer(command, client, to, found);
      const answer = await shownAnswer(command, client, to, found);
      await printWithFiles(
        command,
        client,
        to,
        found,
        `${stateName(found)}
${answer}`.trimEnd(),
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
