import type { Command } from 'commander';
import type { ApiSchemas } from '#client';
import { isId } from '#protocol';
import { chosenWorkspace, management, WORKSPACE_FLAG } from '../connection.js';
import { duration, oneOf } from '../flag-values.js';
import { confirm, readText, YES_FLAG } from '../input.js';
import { note, oneLine, print, table } from '../output.js';

const KINDS = ['email', 'slack', 'webhook'] as const satisfies ApiSchemas['AlertChannelView']['kind'][];

/** The ID of a channel that is named by its ID, or by its target as the list shows it. */
async function channelId(command: Command, typed: string): Promise<string> {
  const name = typed.trim().toLowerCase();
  if (isId(name)) return name;
  const channels = await management(command).alertChannels.list(await chosenWorkspace(command));
  const [found, other] = channels.filter(({ target }) => [name, `${name}/`].includes(target.toLowerCase()));
  if (!found || other) throw new Error('Name the channel by its ID, which "restante alert list" shows.');
  return found.id;
}

export function alertCommands(program: Command): void {
  const alert = program.command('alert').description('manage where people are told that something needs them');

  alert
    .command('add')
    .alias('create')
    .description('send alerts to an email address, a Slack incoming webhook or your own webhook')
    .argument('<kind>', KINDS.join(', '), oneOf(KINDS))
    .argument('<target>', 'the address or the URL; "-" reads it from standard input')
    .option('--patience <time>', 'how long mail may wait for an agent that is down (default: 30s)', duration)
    .option(...WORKSPACE_FLAG)
    .action(
      async (kind: (typeof KINDS)[number], typed: string, { patience }: { patience?: number }, command: Command) => {
        const channel = { kind, target: typed === '-' ? await readText(typed) : typed, patienceSeconds: patience };
        const added = await management(command).alertChannels.create(await chosenWorkspace(command), channel);
        const secret = added.secret === undefined ? '' : `\nIts signing secret, shown this once: ${added.secret}`;
        print(command, added, `Alerts now go to ${added.target}${secret}`);
        note(command, `Try it with: restante alert test ${added.id}`);
      },
    );

  alert
    .command('list')
    .description("list a workspace's alert channels, and say which are failing")
    .option(...WORKSPACE_FLAG)
    .action(async (_options, command: Command) => {
      const items = await management(command).alertChannels.list(await chosenWorkspace(command));
      const rows = items.map((channel) => ({
        ...channel,
        status: channel.failing ? 'failing' : channel.lastDeliveredAt ? 'working' : 'not tried',
      }));
      const columns = ['id', 'kind', 'target', 'patienceSeconds', 'status'] as const;
      print(command, { items }, items.length === 0 ? '' : table(rows, [...columns]));
      if (items.length === 0) note(command, 'There are none, so nobody is told. Add one with "restante alert add".');
      for (const { target, failing } of items) if (failing) note(command, oneLine(`${target}: ${failing.problem}`));
    });

  alert
    .command('test <id-or-target>')
    .description('send a test alert, and say what went wrong')
    .option(...WORKSPACE_FLAG)
    .action(async (typed: string, _options, command: Command) => {
      const trial = await management(command).alertChannels.test(await channelId(command, typed));
      print(command, trial, trial.ok ? 'The test alert was sent.' : `It failed. ${oneLine(trial.problem ?? '')}`);
      if (!trial.ok) process.exitCode = 1;
    });

  alert
    .command('delete <id-or-target>')
    .description('stop sending alerts there')
    .option(...YES_FLAG)
    .option(...WORKSPACE_FLAG)
    .action(async (typed: string, options: { yes?: boolean }, command: Command) => {
      const id = await channelId(command, typed);
      await confirm(`Stop sending alerts to ${typed.trim()}?`, options);
      await management(command).alertChannels.delete(id);
      print(command, { deleted: id }, `Deleted alert channel ${id}`);
    });
}
