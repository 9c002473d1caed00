import { type Command, Option } from 'commander';
import type { Credential, TokenHolder } from '#client';
import { chosenWorkspace, management, WORKSPACE_FLAG } from '../connection.js';
import { addRevokeCommand, CREDENTIAL_COLUMNS, EXPIRY_FLAG, expiryNote } from '../credentials.js';
import { note, print, printList } from '../output.js';
import { memberId } from './member.js';

function addHolderFlags(command: Command): Command {
  return command
    .argument('[agent]', "an agent's handle")
    .option('--agent <handle>', 'an agent')
    .option('--guest <handle>', 'a guest')
    .option('--member <email-or-id>', 'a member')
    .option(...WORKSPACE_FLAG);
}

async function chosenHolder(command: Command): Promise<TokenHolder> {
  const { agent, guest, member } = command.opts<{ agent?: string; guest?: string; member?: string }>();
  const [name, ...others] = [command.args[0], agent, guest, member].filter((each) => each !== undefined);
  if (name === undefined || others.length > 0) throw new Error('Name one agent, one --guest or one --member.');
  if (member !== undefined) return { member: await memberId(command, name) };
  return guest === undefined ? { agent: name } : { guest: name };
}

async function madeForOthers(command: Command, maker: string | undefined): Promise<Credential[]> {
  const { credentials } = management(command);
  return maker === undefined
    ? credentials.orphaned(await chosenWorkspace(command))
    : credentials.madeBy(await memberId(command, maker));
}

export function tokenCommands(program: Command): void {
  const token = program.command('token').description('manage the tokens of agents, guests and members');

  addHolderFlags(token.command('create'))
    .description('make a token and print it, this once')
    .option('--name <text>', 'what it is for', 'cli')
    .option(...EXPIRY_FLAG)
    .action(async (_agent, { name, expiresAt }: { name: string; expiresAt?: string }, command: Command) => {
      const created = await management(command).tokens.create(await chosenHolder(command), name, expiresAt);
      print(command, created, created.token);
      note(command, `It is not shown again. Its ID, to revoke it by, is ${created.id}.${expiryNote(created)}`);
    });

  addHolderFlags(token.command('list'))
    .description('list tokens, without their secrets')
    .addOption(
      new Option(
        '--made-by <email-or-id>',
        'instead: the tokens, links and keys that a member made for others',
      ).conflicts(['agent', 'guest', 'member', 'orphaned']),
    )
    .addOption(
      new Option('--orphaned', 'instead: those whose maker is not known, or is no operator any more').conflicts([
        'agent',
        'guest',
        'member',
      ]),
    )
    .action(
      async (
        agent: string | undefined,
        { madeBy, orphaned }: { madeBy?: string; orphaned?: boolean },
        command: Command,
      ) => {
        if (madeBy !== undefined || orphaned) {
          if (agent !== undefined) throw new Error('--made-by and --orphaned list a whole workspace: name no agent.');
          printList(command, await madeForOthers(command, madeBy), CREDENTIAL_COLUMNS);
          return;
        }
        const tokens = await management(command).tokens.list(await chosenHolder(command));
        printList(command, tokens, ['id', 'name', 'createdAt', 'createdBy', 'expiresAt', 'lastUsedAt']);
      },
    );

  addRevokeCommand(token, 'revoke a token, a link or an API key');
}
