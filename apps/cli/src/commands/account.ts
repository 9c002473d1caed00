import type { Command } from 'commander';
import type { ApiSchemas } from '#client';
import { normalizeHandle } from '#protocol';
import { management } from '../connection.js';
import { yesOrNo } from '../flag-values.js';
import { print, printRows } from '../output.js';

type Account = ApiSchemas['AccountView'];

const listAccounts = (command: Command) => management(command).list<Account>('/accounts');
const slugsOf = ({ memberships }: Account) => memberships.map(({ workspace }) => workspace);
const described = (account: Account) =>
  `${account.id} (${slugsOf(account).join(', ') || 'no workspace'}${account.emailUnverified ? '; email not verified' : ''})`;

/** An email can name several accounts, and any owner can make one with it. So it is never guessed. */
async function chosenAccount(command: Command, typed: string, workspace: string | undefined): Promise<Account> {
  const name = typed.trim().toLowerCase();
  const named = (await listAccounts(command)).filter(
    (account) =>
      [account.id, account.email].includes(name) &&
      (workspace === undefined || slugsOf(account).includes(normalizeHandle(workspace))),
  );
  const [account, another] = named;
  if (!account) {
    const where = workspace === undefined ? '' : ` in ${workspace}`;
    throw new Error(`There is no account ${name}${where}. A person has one once they have signed in.`);
  }
  if (!another && account.emailUnverified && account.id !== name) {
    throw new Error(
      `The provider has not verified ${name}, so anybody may have given it. If you know that the account is theirs, give its ID: ${described(account)}.`,
    );
  }
  if (!another) return account;
  const choices = named.map(described).join(', ');
  throw new Error(`Several accounts have that email. Add --workspace, or give the ID: ${choices}.`);
}

export function accountCommands(program: Command): void {
  const account = program.command('account').description("see people's accounts, as the administrator");

  account
    .command('list')
    .description('list the accounts, with their workspaces')
    .action(async (_options, command: Command) => {
      const items = (await listAccounts(command)).sort((a, b) => a.email.localeCompare(b.email));
      const rows = items.map((item) => ({
        ...item,
        email: item.emailUnverified ? `${item.email} (not verified)` : item.email,
        workspaces: slugsOf(item).join(', '),
      }));
      printRows(command, { items }, rows, ['email', 'signsInWith', 'workspaces', 'mayCreateWorkspaces', 'id']);
    });

  account
    .command('set <email-or-id>')
    .description('allow or forbid a person to make workspaces in the console')
    .requiredOption('--may-create-workspaces <true|false>', 'whether they may', yesOrNo)
    .option('-w, --workspace <slug>', 'one of its workspaces, if several accounts have that email')
    .action(async (typed: string, options: { mayCreateWorkspaces: boolean; workspace?: string }, command: Command) => {
      const { id } = await chosenAccount(command, typed, options.workspace);
      const { mayCreateWorkspaces } = options;
      const changed = await management(command).call<Account>('PATCH', `/accounts/${id}`, { mayCreateWorkspaces });
      const who = `${changed.email} (${slugsOf(changed).join(', ') || 'in no workspace'})`;
      print(command, changed, `${who} may ${mayCreateWorkspaces ? 'now' : 'not'} make workspaces`);
    });
}
