import type { Command } from 'commander';
import { normalizeHandle } from '#protocol';
import { management } from '../connection.js';
import { confirm, YES_FLAG } from '../input.js';
import { counted, note, oneLine, print, printList } from '../output.js';

export function blockingCommands(agent: Command): void {
  agent
    .command('block <handle>')
    .description('stop a sender from writing to an agent, and reject what it left')
    .argument('<sender>', 'a handle, an email, the ID of a caller or a key, or "anonymous" for all without a token')
    .option('--dry-run', 'only count what it left')
    .option(...YES_FLAG)
    .action(async (handle: string, typed: string, flags: { dryRun?: boolean; yes?: boolean }, command: Command) => {
      const { senders } = management(command);
      const trial = await senders.block(handle, typed, { dryRun: true });
      const who = `${oneLine(trial.sender.name)} at @${normalizeHandle(handle)}`;
      if (trial.warning) note(command, trial.warning);
      const plan = `${who}, and reject ${counted(trial.count, 'open task')}`;
      if (flags.dryRun) {
        print(command, trial, `Would block ${plan}`);
        return;
      }
      await confirm(`Block ${plan}?`, flags);
      const result = await senders.block(handle, trial.sender.id);
      const rejected = `${result.more ? 'the server is rejecting' : 'rejected'} ${counted(result.count, 'open task')}`;
      print(command, result, `Blocked ${who}, and ${rejected}`);
    });

  agent
    .command('unblock <handle> <sender>')
    .description('lift a block')
    .action(async (handle: string, sender: string, _options, command: Command) => {
      await management(command).senders.unblock(handle, sender);
      print(command, { unblocked: sender }, `Unblocked ${oneLine(sender)} at @${normalizeHandle(handle)}`);
    });

  agent
    .command('blocked <handle>')
    .description('list the senders that an agent blocks')
    .action(async (handle: string, _options, command: Command) => {
      printList(command, await management(command).senders.blocked(handle), ['name', 'kind', 'id', 'by', 'at']);
    });
}
