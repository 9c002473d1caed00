import type { Command } from 'commander';
import { type Credential, ROLES, type Role } from '#client';
import { isId } from '#protocol';
import { chosenWorkspace, management, WORKSPACE_FLAG } from '../connection.js';
import { noteWhatStays } from '../credentials.js';
import { oneOf } from '../flag-values.js';
import { confirm, YES_FLAG } from '../input.js';
import { note, print, printList } from '../output.js';

const MAILED = 'The link is also being mailed to them.';

/** The ID of a member who is named by email address or by ID. */
export async function memberId(command: Command, typed: string): Promise<string> {
  const name = typed.trim().toLowerCase();
  if (isId(name)) return name;
  const manage = management(command);
  // A member may not list the others, but can name themselves.
  const me = await manage.me();
  const workspace = await chosenWorkspace(command);
  if (me.id && me.email?.toLowerCase() === name && me.workspace === workspace) return me.id;
  const member = (await manage.members.list(workspace)).find(({ email }) => email.toLowerCase() === name);
  if (!member) throw new Error(`Workspace ${workspace} has no member ${name}.`);
  return member.id;
}

/** Read before the change, since owners who demote or remove themselves may not read it afterwards. */
function madeBy(command: Command, id: string): Promise<Credential[]> {
  return management(command).credentials.madeBy(id);
}

function noteEnded(command: Command, made: Credential[], ended = 'Ended'): void {
  const agents = new Set(made.filter(({ kind }) => kind === 'agent').map(({ holder }) => `@${holder ?? ''}`));
  if (agents.size > 0) note(command, `${ended} the tokens that they made for ${[...agents].join(', ')}.`);
  noteWhatStays(command, made);
}

export function memberCommands(program: Command): void {
  const member = program.command('member').description('manage the people in a workspace');

  member
    .command('invite <email>')
    .alias('create')
    .description('add a person, and print the link that sets their password')
    .option('--role <role>', ROLES.join(', '), oneOf(ROLES), 'member')
    .option('--no-mail', 'do not mail the link, as for an address that is made up')
    .option(...WORKSPACE_FLAG)
    .action(async (email: string, { role, mail }: { role: Role; mail: boolean }, command: Command) => {
      const invited = await management(command).members.invite(await chosenWorkspace(command), email, role, { mail });
      print(command, invited, `Invited ${email.trim()} as ${role}. Their one-time link: ${invited.inviteUrl}`);
      if (invited.mailed) note(command, MAILED);
    });

  member
    .command('list')
    .description("list a workspace's members")
    .option(...WORKSPACE_FLAG)
    .action(async (_options, command: Command) => {
      const members = await management(command).members.list(await chosenWorkspace(command));
      printList(command, members, ['email', 'role', 'id', 'status']);
    });

  member
    .command('set <email-or-id>')
    .description("change a member's role")
    .requiredOption('--role <role>', ROLES.join(', '), oneOf(ROLES))
    .option(...WORKSPACE_FLAG)
    .action(async (typed: string, { role }: { role: Role }, command: Command) => {
      const id = await memberId(command, typed);
      const made = role === 'member' ? await madeBy(command, id) : [];
      const changed = await management(command).members.setRole(id, role);
      print(command, changed, `${changed.email} is now ${changed.role}`);
      noteEnded(command, made);
    });

  member
    .command('reset <email-or-id>')
    .description('print a one-time link that sets a new password')
    .option(...WORKSPACE_FLAG)
    .action(async (typed: string, _options, command: Command) => {
      const id = await memberId(command, typed);
      const link = await management(command).members.passwordLink(id);
      print(command, link, `The one-time link for ${typed.trim()}: ${link.url}`);
      if (link.mailed) note(command, MAILED);
      if (link.workspaces)
        note(command, `It opens their account, in ${link.workspaces.join(', ')}. Give it to them alone.`);
      noteEnded(command, await madeBy(command, id), 'If the link replaces a password, that ends their own tokens and');
    });

  member
    .command('delete <email-or-id>')
    .description("remove a member, with their tokens and the agents' tokens that they made")
    .option(...YES_FLAG)
    .option(...WORKSPACE_FLAG)
    .action(async (typed: string, options: { yes?: boolean }, command: Command) => {
      const id = await memberId(command, typed);
      const made = await madeBy(command, id);
      await confirm(`Remove ${typed}, and end their tokens and the agents' tokens that they made?`, options);
      await management(command).members.delete(id);
      print(command, { deleted: id }, `Removed ${typed}`);
      noteEnded(command, made);
    });
}
