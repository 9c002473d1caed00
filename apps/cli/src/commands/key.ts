import type { Command } from 'commander';
import { type ApiKeySettings, CONTINUITIES } from '#client';
import { isId } from '#protocol';
import { chosenWorkspace, management, WORKSPACE_FLAG } from '../connection.js';
import { EXPIRY_HELP, expiryNote } from '../credentials.js';
import { commaList, duration, expiry, oneOf, wholeNumber } from '../flag-values.js';
import { confirm, YES_FLAG } from '../input.js';
import { note, print, printList, printRecord } from '../output.js';
import { addSettingFlags, changedSettings, givenSettings, type SettingFlags } from '../settings-flags.js';

const FLAGS: SettingFlags<ApiKeySettings> = {
  name: { value: 'text', help: 'its name' },
  agents: {
    value: 'a,b',
    example: 'billing,triage',
    help: 'the agents that it may invoke, or "*" for every invocable one',
    parse: commaList,
  },
  tier: { value: 'n', help: '1 to 3; invoking needs 2 or more', parse: wholeNumber },
  scopes: { value: 'a,b', help: 'invoking needs agents:invoke', parse: commaList },
  ratePerMinute: { value: 'n', help: 'requests a minute', parse: wholeNumber },
  dailyBudget: { value: 'n', help: 'invokes in a UTC day', parse: wholeNumber },
  continuity: {
    value: 'what',
    help: 'what agents remember: none, context or key; a change erases the memory',
    parse: oneOf(CONTINUITIES),
  },
  expiresAt: { value: 'time', example: '90d', help: EXPIRY_HELP, parse: expiry, clearable: true },
};

async function keyId(command: Command, typed: string): Promise<string> {
  const wanted = typed.trim().toLowerCase();
  if (isId(wanted)) return wanted;
  const keys = await management(command).keys.list(await chosenWorkspace(command));
  const [key, ...others] = keys.filter(({ name }) => name.toLowerCase() === wanted);
  if (!key) throw new Error(`No API key is named "${typed}".`);
  if (others.length > 0) throw new Error(`Several API keys are named "${typed}". Give an ID from "key list".`);
  return key.id;
}

export function keyCommands(program: Command): void {
  const key = program.command('key').description('manage the API keys that invoke agents');
  const keyCommand = (usage: string, description: string) =>
    key
      .command(usage)
      .description(description)
      .option(...WORKSPACE_FLAG);

  addSettingFlags(
    keyCommand('create [name]', 'make a key; --agents also gives it tier 2 and agents:invoke'),
    FLAGS,
  ).action(async (name: string | undefined, _options, command: Command) => {
    const given = await givenSettings(command, FLAGS);
    const mayInvoke = given.agents && { tier: 2, scopes: ['agents:invoke'] };
    const settings = { name: name ?? 'cli', ...mayInvoke, ...given };
    const created = await management(command).keys.create(await chosenWorkspace(command), settings);
    print(command, created, created.key);
    note(command, `Made the API key ${created.id}. It is shown only now.${expiryNote(created)}`);
    if (created.agents.length === 0) note(command, 'It can invoke nothing yet: see "key set --help".');
  });

  keyCommand('list', "list a workspace's keys, with today's use").action(async (_options, command: Command) => {
    const keys = await management(command).keys.list(await chosenWorkspace(command));
    printList(command, keys, [
      'id',
      'name',
      'agents',
      'usedToday',
      'dailyBudget',
      'continuity',
      'createdBy',
      'expiresAt',
    ]);
  });

  keyCommand('show <key>', 'show a key, by its name or ID').action(
    async (typed: string, _options, command: Command) => {
      printRecord(command, await management(command).keys.get(await keyId(command, typed)));
    },
  );

  addSettingFlags(keyCommand('set <key>', "change a key's settings"), FLAGS).action(
    async (typed: string, _options, command: Command) => {
      const settings = await changedSettings(command, FLAGS);
      const changed = await management(command).keys.update(await keyId(command, typed), settings);
      print(command, changed, `Changed the API key ${changed.name}`);
    },
  );

  keyCommand('rotate <key>', "replace a key's secret and print the new one; its settings, usage and memory stay")
    .option('--grace <time>', 'how long the old secret goes on working, such as 1h', duration, 0)
    .option('--expires-at <time>', EXPIRY_HELP, expiry)
    .action(async (typed: string, { grace, expiresAt }: { grace: number; expiresAt?: string }, command: Command) => {
      const rotated = await management(command).keys.rotate(await keyId(command, typed), {
        graceSeconds: grace,
        expiresAt,
      });
      print(command, rotated, rotated.key);
      const old = rotated.graceEndsAt ? `works until ${rotated.graceEndsAt}` : 'no longer works';
      note(command, `It is shown only now. The old secret ${old}.`);
    });

  keyCommand('memory <key>', "show what agents remember of a key's calls, newest first").action(
    async (typed: string, _options, command: Command) => {
      const turns = await management(command).keys.memory(await keyId(command, typed));
      printList(command, turns, ['createdAt', 'agent', 'contextId', 'input', 'answer']);
    },
  );

  keyCommand('forget <key>', "erase a key's memory")
    .option(...YES_FLAG)
    .action(async (typed: string, options: { yes?: boolean }, command: Command) => {
      const id = await keyId(command, typed);
      await confirm(`Erase all that agents remember of the key ${typed}?`, options);
      await management(command).keys.eraseMemory(id);
      print(command, { erased: id }, 'Erased its memory');
    });

  keyCommand('revoke <key>', 'revoke a key and erase its memory').action(
    async (typed: string, _options, command: Command) => {
      const id = await keyId(command, typed);
      await management(command).keys.revoke(id);
      print(command, { revoked: id }, `Revoked the API key ${id}`);
    },
  );
}
