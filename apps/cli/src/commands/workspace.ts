import type { Command } from 'commander';
import type { WorkspaceSettings } from '#client';
import { chosenWorkspace, management } from '../connection.js';
import { json, size, wholeNumber, yesOrNo } from '../flag-values.js';
import { confirm, YES_FLAG } from '../input.js';
import { print, printList, printRecord } from '../output.js';
import { addSettingFlags, changedSettings, type SettingFlags } from '../settings-flags.js';

const FLAGS: SettingFlags<WorkspaceSettings> = {
  name: { value: 'text', help: 'its name' },
  paused: { value: 'true|false', help: 'the kill switch of all its agents', parse: yesOrNo },
  externalAgentInvokeEnabled: { value: 'true|false', help: 'whether API keys may invoke its agents', parse: yesOrNo },
  moderation: {
    value: 'json',
    example: '{"blockedTerms": ["project falcon"], "blockedPatterns": ["INV-[0-9]{6}"]}',
    help: '{blockedTerms, blockedPatterns, endpoint}',
    parse: json,
    clearable: true,
  },
  fileQuotaBytes: {
    value: 'size',
    help: 'for all its stored files, such as 2GiB; the administrator sets it',
    parse: size,
  },
  maxHops: { value: 'n', help: 'how often agents may pass a task on', parse: wholeNumber },
};

async function update(command: Command, slug: string | undefined, settings: Partial<WorkspaceSettings>, done: string) {
  const workspace = await management(command).workspaces.update(await chosenWorkspace(command, slug), settings);
  print(command, workspace, `${done} workspace ${workspace.slug}`);
}

export function workspaceCommands(program: Command): void {
  const workspace = program.command('workspace').description('manage workspaces');

  workspace
    .command('create <slug>')
    .description('create a workspace')
    .option('--name <text>', 'its name')
    .action(async (slug: string, { name }: { name?: string }, command: Command) => {
      const created = await management(command).workspaces.create(slug, name);
      print(command, created, `Created workspace ${created.slug}`);
    });

  workspace
    .command('list')
    .description('list workspaces')
    .action(async (_options, command: Command) => {
      printList(command, await management(command).workspaces.list(), ['slug', 'name', 'paused']);
    });

  workspace
    .command('show [slug]')
    .description("show a workspace's settings")
    .action(async (slug: string | undefined, _options, command: Command) => {
      printRecord(command, await management(command).workspaces.get(await chosenWorkspace(command, slug)));
    });

  addSettingFlags(workspace.command('set [slug]'), FLAGS)
    .description("change a workspace's settings")
    .action(async (slug: string | undefined, _options, command: Command) => {
      await update(command, slug, await changedSettings(command, FLAGS), 'Changed');
    });

  workspace
    .command('pause [slug]')
    .description('pause all its agents')
    .action((slug: string | undefined, _options, command: Command) =>
      update(command, slug, { paused: true }, 'Paused'),
    );

  workspace
    .command('resume [slug]')
    .description('undo a pause')
    .action((slug: string | undefined, _options, command: Command) =>
      update(command, slug, { paused: false }, 'Resumed'),
    );

  workspace
    .command('delete <slug>')
    .description('delete a workspace and all that it holds')
    .option(...YES_FLAG)
    .action(async (typed: string, options: { yes?: boolean }, command: Command) => {
      const { workspaces } = management(command);
      const { slug } = await workspaces.get(typed);
      await confirm(`Delete workspace ${slug} with its members, agents and tasks?`, options);
      await workspaces.delete(slug);
      print(command, { deleted: slug }, `Deleted workspace ${slug}`);
    });
}
