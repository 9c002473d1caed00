import type { Command } from 'commander';
import { chosenWorkspace, management, WORKSPACE_FLAG } from '../connection.js';
import { confirm, YES_FLAG } from '../input.js';
import { note, print, printList } from '../output.js';

const KEY_COLUMNS = ['id', 'state', 'createdAt', 'publishedUntil'] as const;

export function identityCommands(program: Command): void {
  const identity = program.command('identity').description('manage how a workspace proves itself to other servers');

  identity
    .command('show', { isDefault: true })
    .description('print its issuer: the URL to send to a partner')
    .option(...WORKSPACE_FLAG)
    .action(async (_options, command: Command) => {
      const { issuer } = await management(command).workspaces.get(await chosenWorkspace(command));
      print(command, { issuer }, issuer);
    });

  identity
    .command('keys')
    .description('list the keys that it publishes')
    .option(...WORKSPACE_FLAG)
    .action(async (_options, command: Command) => {
      printList(command, await management(command).signingKeys.list(await chosenWorkspace(command)), [...KEY_COLUMNS]);
    });

  identity
    .command('rotate')
    .description('sign with the next key from now on; partners need do nothing')
    .option(...WORKSPACE_FLAG)
    .option('--revoke', 'after a leak: withdraw every key at once')
    .option(...YES_FLAG)
    .action(async (options: { revoke?: boolean; yes?: boolean }, command: Command) => {
      const slug = await chosenWorkspace(command);
      const { revoke } = options;
      if (revoke)
        await confirm(`Withdraw every signing key of ${slug}? Its mail to partners may wait a little.`, options);
      printList(command, await management(command).signingKeys.rotate(slug, { revoke }), [...KEY_COLUMNS]);
    });

  program
    .command('pair <agent> <issuer>')
    .description("let another server's workspace write to an agent, by the issuer URL that it sent you")
    .requiredOption('--as <handle>', "the partner's name here: the guest that this makes")
    .action(async (agent: string, issuer: string, { as }: { as: string }, command: Command) => {
      const pairing = await management(command).guests.pair(agent, as, issuer);
      note(command, `@${pairing.guest.handle} may write now. Send your partner this address, for its remote agent:`);
      print(command, pairing, pairing.address);
    });
}
