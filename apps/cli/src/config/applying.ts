import type { Command } from 'commander';
import { type ConfigOutcome, RestanteError } from '#client';
import { isObject } from '#protocol';
import { chosenWorkspace, management } from '../connection.js';
import { confirm } from '../input.js';
import { counted, note, print } from '../output.js';
import { type Mistake, YamlFile } from '../yaml-file.js';
import { withSecrets } from './references.js';
import { changeLines, isDeletion, secretLine } from './wording.js';

interface Flags {
  workspace?: string;
  prune?: boolean;
  secret?: string[];
  yes?: boolean;
  showSecrets?: boolean;
}

const SOMETHING_DIFFERS = 2;

/** Reads the file once, for any number of calls. What the server refuses comes back with its line. */
async function open(path: string, command: Command) {
  const { workspace, prune, secret = [] } = command.opts<Flags>();
  const file = await YamlFile.read(path);
  const config = await withSecrets(file, secret);
  const slug = await chosenWorkspace(
    command,
    workspace ?? (typeof config.workspace === 'string' ? config.workspace : undefined),
  );
  return (call: 'diff' | 'apply') =>
    management(command)
      .config[call](slug, config, { prune })
      .catch((error: unknown) => {
        if (!(error instanceof RestanteError)) throw error;
        if (Array.isArray(error.details)) throw file.errorOf(error.details as Mistake[], error.code);
        if (error.code !== 'NOT_FOUND' || workspace !== undefined || config.workspace === undefined) throw error;
        throw file.errorOf([{ field: 'workspace', description: 'is not a workspace that you reach' }], error.code);
      });
}

function report(command: Command, outcome: ConfigOutcome, summary: string): void {
  print(command, outcome, outcome.changes.flatMap(changeLines).join('\n'));
  for (const line of [...outcome.notes, summary]) note(command, line);
}

/** What `agent delete` and `agent set` would ask about. */
async function lossesOf(command: Command, { changes }: ConfigOutcome): Promise<string[]> {
  const losses = changes.filter(isDeletion).flatMap(changeLines);
  for (const {
    action,
    target,
    changes: { taskTtlSeconds: limit },
  } of changes) {
    if (action !== 'agent.update' || !isObject(limit) || typeof limit.to !== 'number') continue;
    const count = await management(command).tasks.countExpiring(target, limit.to);
    if (count > 0) losses.push(`The time limit of @${target} fails ${counted(count, 'open task')} at once.`);
  }
  return losses;
}

export async function diff(path: string, command: Command): Promise<void> {
  const outcome = await (await open(path, command))('diff');
  const { length } = outcome.changes;
  report(command, outcome, length > 0 ? `An apply would make ${counted(length, 'change')}.` : 'Nothing to change.');
  if (length > 0) process.exitCode = SOMETHING_DIFFERS;
}

export async function apply(path: string, command: Command): Promise<void> {
  const flags = command.opts<Flags>();
  const send = await open(path, command);
  const losses = process.stdin.isTTY && !flags.yes ? await lossesOf(command, await send('diff')) : [];
  if (losses.length > 0) {
    note(command, losses.join('\n'));
    await confirm('Apply the file?', flags);
  }
  const outcome = await send('apply');
  // What is not a terminal is often a build's log, which many can read.
  const isShown = flags.showSecrets ?? process.stdout.isTTY;
  const { length } = outcome.changes;
  const shown = isShown
    ? outcome
    : { ...outcome, secrets: outcome.secrets.map((each) => ({ ...each, secret: '(hidden)' })) };
  report(command, shown, length > 0 ? `Made ${counted(length, 'change')}.` : 'Nothing to change.');
  for (const secret of outcome.secrets) note(command, secretLine(secret, isShown));
}
