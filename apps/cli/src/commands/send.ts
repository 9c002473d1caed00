import type { Command } from 'commander';
import { hasCode, type OutgoingFile, RestanteError, type Task } from '#client';
import { hideLinkSecrets } from '#protocol';
import { addWaitFlags, printAnswer, shownAnswer, type WaitFlags } from '../answers.js';
import { noteLoopLimit } from '../exec/run-directory.js';
import { fileFlag } from '../files.js';
import { textOrInput } from '../input.js';
import { connectAsSender } from '../kept-tokens.js';
import { oneLine, print } from '../output.js';

interface SendFlags extends WaitFlags {
  task?: string;
  context?: string;
  messageId?: string;
  file?: OutgoingFile[];
}

export function sendCommand(program: Command): void {
  addWaitFlags(program.command('send'))
    .description("send an agent a message, and print the task's ID")
    .argument('<handle-or-url>', 'an agent of your server, or the URL of any A2A agent')
    .argument('[text]', 'the message, or - to read it from standard input; with a file it may be left out')
    .addOption(fileFlag())
    .option('--task <id>', 'add to an unfinished task, as when answering its question')
    .option('--context <id>', 'continue a conversation')
    .option('--message-id <id>', 'makes a retry safe: the same ID again returns the first task')
    .action(async (to: string, typed: string | undefined, flags: SendFlags, command: Command) => {
      const text = await textOrInput(typed ?? '');
      const isEmpty = text.trim() === '';
      if (isEmpty && !flags.file) throw new Error('The message is empty.');
      const client = await connectAsSender(command, to);
      const options = {
        taskId: flags.task?.trim(),
        contextId: flags.context,
        messageId: flags.messageId,
        files: flags.file,
      };
      const task = await client.send(to, isEmpty ? [] : text, options).catch(async (error: unknown) => {
        if (hasCode(error, 'LOOP_LIMIT')) await noteLoopLimit(error.message);
        if (!hasCode(error, 'NO_AGENT_CARD') || hideLinkSecrets(to) !== to) throw error;
        throw new RestanteError(error.code, `${error.message}. No token went there: only the --url server gets one.`);
      });
      if (flags.wait || flags.timeout || flags.save) await printAnswer(command, client, to, task);
      else print(command, task, isBareMessage(task) ? await shownAnswer(command, client, to, task) : oneLine(task.id));
    });
}

/** Another server's answer that came without a task cannot be fetched later. */
function isBareMessage(task: Task): boolean {
  return task.id === task.status.message?.messageId;
}
