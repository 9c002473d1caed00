import type { Command } from 'commander';
import { normalizeHandle } from '#protocol';
import { chosenWorkspace, management, WORKSPACE_FLAG } from '../connection.js';
import { counted } from '../desk/wording.js';
import { confirm } from '../input.js';
import { print, printList } from '../output.js';

export function guestCommands(program: Command): void {
  const guest = program.command('guest').description("manage partners' credentials");

  guest
    .command('create <handle>')
    .description('create a guest, whom agents can then list')
    .option(...WORKSPACE_FLAG)
    .action(async (handle: string, _options, command: Command) => {
      const created = await management(command).guests.create(await chosenWorkspace(command), handle);
      print(command, created, `Created guest @${created.handle}`);
    });

  guest
    .command('list')
    .description("list a workspace's guests")
    .option(...WORKSPACE_FLAG)
    .action(async (_options, command: Command) => {
      printList(command, await management(command).guests.list(await chosenWorkspace(command)), ['handle', 'id']);
    });

  guest
    .command('delete <handle>')
    .description('delete a guest and its tokens, and reject its open tasks')
    .option('-y, --yes', 'do not ask first')
    .action(async (typed: string, options: { yes?: boolean }, command: Command) => {
      const handle = normalizeHandle(typed);
      const { guests } = management(command);
      const { count } = await guests.waiting(handle);
      const andTasks = (verb: string) => (count === 0 ? '' : `, and ${verb} ${counted(count, 'open task')}`);
      await confirm(`Delete guest @${handle}${andTasks('reject')}?`, options);
      await guests.delete(handle);
      print(command, { deleted: handle, rejected: count }, `Deleted guest @${handle}${andTasks('rejected')}`);
    });
}
