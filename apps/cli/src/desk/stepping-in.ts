import { type Command, Option } from 'commander';
import type { ManagementApi, OutgoingFile, ReplyState } from '#client';
import { REPLY_STATES } from '#protocol';
import { management } from '../connection.js';
import { fileFlag } from '../files.js';
import { oneOf, wholeNumber } from '../flag-values.js';
import { textOrInput } from '../input.js';
import { print } from '../output.js';
import { shortId, wholeId } from './task-ids.js';
import { approvedUpTo } from './unread.js';

export const SEEN_FLAG = [
  '--seen <n>',
  'the number of the last event that you have read; it is refused if more has come',
  wholeNumber,
] as const;

interface ReplyFlags {
  state?: ReplyState;
  seen?: number;
  file?: OutgoingFile[];
}

interface HandBackFlags {
  note?: string;
  approve?: boolean;
  decline?: boolean;
  seen?: number;
}

/** Makes a move on the task that the command's first two arguments name. `done` goes before the task in the output. */
async function move(
  command: Command,
  done: string,
  make: (manage: ManagementApi, agent: string, id: string) => Promise<void>,
): Promise<void> {
  const manage = management(command);
  const [agent = '', typed = ''] = command.args;
  const taskId = await wholeId(manage, agent, typed);
  await make(manage, agent, taskId);
  print(command, { taskId }, `${done} task ${shortId(taskId)}`);
}

export function steppingInCommands(task: Command): void {
  task
    .command('take-over <handle> <id>')
    .description('keep a task from its agent, until you finish it or hand it back')
    .action((_agent, _id, _options, command: Command) =>
      move(command, 'Took over', ({ tasks }, agent, id) => tasks.takeOver(agent, id)),
    );

  task
    .command('reply <handle> <id>')
    .description("answer a task in its agent's place")
    .argument('<text>', 'the reply, or - to read it from standard input')
    .option('--state <state>', `${REPLY_STATES.join(', ')} (default: completed)`, oneOf(REPLY_STATES))
    .addOption(fileFlag())
    .option(...SEEN_FLAG)
    .action(async (_agent, _id, typed: string, flags: ReplyFlags, command: Command) => {
      const reply = { text: await textOrInput(typed), state: flags.state, seenSeq: flags.seen };
      await move(command, 'Replied to', async ({ tasks }, agent, id) => {
        const files = [];
        for (const file of flags.file ?? []) files.push(await tasks.upload(agent, id, file));
        await tasks.reply(agent, id, { ...reply, files });
      });
    });

  task
    .command('hand-back <handle> <id>')
    .description('give the agent back a task, its question or its held answer, with your decision')
    .option('--note <text>', 'for the agent, or - for standard input; the caller never sees it')
    .addOption(new Option('--approve', 'say yes to what the agent asked').conflicts('decline'))
    .option('--decline', 'say no to it')
    .option(...SEEN_FLAG)
    .action(async (_agent, _id, { note, approve, decline, seen }: HandBackFlags, command: Command) => {
      const decision = { note: note && (await textOrInput(note)), approved: decline ? false : approve };
      await move(command, 'Handed back', async ({ tasks }, agent, id) => {
        const seenSeq = approve ? await approvedUpTo(command, agent, id) : seen;
        await tasks.handBack(agent, id, { ...decision, seenSeq });
      });
    });

  task
    .command('restore <handle> <id>')
    .description('undo a dismissal')
    .action((_agent, _id, _options, command: Command) =>
      move(command, 'Restored', ({ deadItems }, agent, id) => deadItems.restore(agent, id)),
    );
}
