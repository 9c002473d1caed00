import type { Command } from 'commander';
import type { ImportResult } from '#api';
import { note, oneLine, print } from '../output.js';
import { ProgressBar } from '../progress.js';
import { serverEnvironment } from '../server-environment.js';

function lossesOf({
  webhooks,
  modelKeys,
  remoteSecrets,
  moderationKeys,
  alertChannels,
  pushConfigs,
}: NonNullable<ImportResult['lost']>): string {
  const lost = [
    ...webhooks.map((handle) => `the webhook of @${handle}`),
    ...modelKeys.map((handle) => `the model key of @${handle}`),
    ...remoteSecrets.map((handle) => `the secret of the remote agent @${handle}`),
    ...moderationKeys.map((slug) => `the moderation key of ${slug}`),
    ...alertChannels.map(({ workspace, target }) => `the alert channel of ${workspace} to ${target}`),
  ];
  if (pushConfigs === 1) lost.push('1 push config, which only its caller can set');
  if (pushConfigs > 1) lost.push(`${pushConfigs} push configs, which only their callers can set`);
  if (lost.length === 0) return 'The key is new. The old one had encrypted nothing.';
  return ['The key is new. These are erased, and must be set again:', ...lost.map(oneLine)].join('\n  ');
}

export function importCommand(program: Command): void {
  program
    .command('import <file>')
    .description('load an export into an empty database, with the settings of "serve" and no server running')
    .option('--lost-key', "go on without the export's secret key, and erase the credentials that it encrypted")
    .action(async (file: string, { lostKey }: { lostKey?: boolean }, command: Command) => {
      const environment = serverEnvironment(command);
      const { importFile } = await import('#api');
      const bar = new ProgressBar(command);
      const progress = { onChecked: bar.rows('Checking'), onLoaded: bar.rows('Importing') };
      const result = await importFile(file, environment, { lostKey, ...progress }).finally(() => bar.clear());

      print(command, result, `Imported ${result.rows.toLocaleString('en')} rows, as of ${result.exportedAt}`);
      if (result.tablesLeftOut.length > 0) {
        note(command, `Left out, because they are not Restante's tables: ${oneLine(result.tablesLeftOut.join(', '))}`);
      }
      if (result.lost) note(command, lossesOf(result.lost));
    });
}
