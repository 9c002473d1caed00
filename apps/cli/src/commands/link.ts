import type { Command } from 'commander';
import { normalizeHandle } from '#protocol';
import { management } from '../connection.js';
import { addRevokeCommand, EXPIRY_FLAG, expiryNote } from '../credentials.js';
import { note, print, printList } from '../output.js';

export function linkCommands(program: Command): void {
  const link = program.command('link').description('manage addresses for clients that cannot send a token');

  link
    .command('create <agent>')
    .description('make an address that acts as a guest at one agent, and print it, this once')
    .requiredOption('--guest <handle>', 'the guest that it acts as')
    .option('--name <text>', 'what it is for')
    .option(...EXPIRY_FLAG)
    .action(
      async (
        agent: string,
        { guest, name, expiresAt }: { guest: string; name?: string; expiresAt?: string },
        command: Command,
      ) => {
        const created = await management(command).links.create(agent, guest, name, expiresAt);
        print(command, created, created.url);
        note(
          command,
          `It is a secret, and is not shown again. Its ID, to revoke it by, is ${created.id}.${expiryNote(created)}`,
        );
        if (created.mayWrite) return;
        const advice = 'Give it --who-can-write listed, and add the guest to its --allowed-handles.';
        note(command, `@${normalizeHandle(agent)} does not let @${created.guest} write yet. ${advice}`);
      },
    );

  link
    .command('list <agent>')
    .description("list an agent's links, without their secrets")
    .action(async (agent: string, _options, command: Command) => {
      const links = await management(command).links.list(agent);
      printList(command, links, ['id', 'guest', 'name', 'createdAt', 'createdBy', 'expiresAt', 'lastUsedAt']);
    });

  addRevokeCommand(link, 'revoke a link');
}
