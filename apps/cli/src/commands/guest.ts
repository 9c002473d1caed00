import type { Command } from 'commander';
import type { Guest } from '#client';
import { normalizeHandle, WORKSPACE_SUBJECT } from '#protocol';
import { chosenWorkspace, management, WORKSPACE_FLAG } from '../connection.js';
import { confirm, YES_FLAG } from '../input.js';
import { counted, note, oneLine, print, printRows } from '../output.js';

interface IdentityOptions {
  issuer?: string;
  subject?: string;
  audience?: string;
}

function addIdentityFlags(command: Command): Command {
  return command
    .option('--issuer <url>', 'whoever brings a JWT of this issuer is the guest')
    .option('--subject <sub>', `that JWT's subject, or * for any. Another Restante's is "${WORKSPACE_SUBJECT}"`)
    .option('--audience <aud>', "that JWT's audience (default: the address that is called)");
}

function identityOf({ issuer, subject, audience }: IdentityOptions): Guest['identity'] {
  if (issuer === undefined && subject === undefined && audience === undefined) return null;
  if (issuer === undefined || subject === undefined) throw new Error('An identity needs both --issuer and --subject.');
  return { issuer, subject, audience };
}

/** The guest is saved either way, since its issuer may only be down. */
async function warnOfIssuer(command: Command, { handle, identity }: Guest): Promise<void> {
  const problem = identity && (await management(command).guests.testIdentity(handle)).problem;
  if (problem) note(command, `warning: its JWTs get 503 until the issuer's keys can be read. ${oneLine(problem)}`);
}

export function guestCommands(program: Command): void {
  const guest = program.command('guest').description("manage partners' credentials");

  addIdentityFlags(guest.command('create <handle>'))
    .description('create a guest, whom agents can then list')
    .option(...WORKSPACE_FLAG)
    .action(async (handle: string, options: IdentityOptions, command: Command) => {
      const identity = identityOf(options);
      const created = await management(command).guests.create(await chosenWorkspace(command), handle, { identity });
      print(command, created, `Created guest @${created.handle}`);
      await warnOfIssuer(command, created);
    });

  addIdentityFlags(guest.command('set <handle>'))
    .description("replace a guest's identity")
    .option('--no-identity', 'remove it')
    .action(async (handle: string, options: IdentityOptions & { identity: boolean }, command: Command) => {
      const identity = identityOf(options);
      if (options.identity === (identity === null)) throw new Error('Give --issuer and --subject, or --no-identity.');
      const changed = await management(command).guests.update(handle, { identity });
      print(command, changed, `Changed guest @${changed.handle}`);
      await warnOfIssuer(command, changed);
    });

  guest
    .command('test <handle>')
    .description("fetch the keys of a guest's issuer now")
    .action(async (handle: string, _options, command: Command) => {
      const trial = await management(command).guests.testIdentity(handle);
      if (trial.problem) throw new Error(trial.problem);
      print(command, trial, "The issuer's keys can be read.");
    });

  guest
    .command('list')
    .description("list a workspace's guests")
    .option(...WORKSPACE_FLAG)
    .action(async (_options, command: Command) => {
      const items = await management(command).guests.list(await chosenWorkspace(command));
      const rows = items.map(({ handle, id, identity }) => ({ handle, id, ...identity }));
      const ofIdentity = items.some(({ identity }) => identity) ? (['issuer', 'subject', 'audience'] as const) : [];
      printRows(command, { items }, rows, ['handle', 'id', ...ofIdentity]);
    });

  guest
    .command('delete <handle>')
    .description('delete a guest and its tokens, and reject its open tasks')
    .option(...YES_FLAG)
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
