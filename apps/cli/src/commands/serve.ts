import { once } from 'node:events';
import type { Command } from 'commander';
import type { RunningServer } from '#api';
import type { GlobalOptions } from '../connection.js';
import { oneOf } from '../flag-values.js';
import { selfCommand, shellWord } from '../self.js';
import { stopSignal } from '../stop-signal.js';

const ROLES = ['all', 'api', 'worker'] as const;
type Role = (typeof ROLES)[number];

export function serveCommand(program: Command): void {
  program
    .command('serve')
    .description('run the server; its settings come from the environment')
    .option('--role <role>', 'all, or one half: api or worker', oneOf(ROLES), 'all')
    .action(async ({ role }: { role: Role }, command: Command) => {
      const { dataDir, json } = command.optsWithGlobals<GlobalOptions>();
      if (dataDir !== undefined) process.env.RESTANTE_DATA_DIR = dataDir;
      const stopped = once(stopSignal(), 'abort');
      const { serve } = await import('#api');
      const server = await serve({ role });
      const { url, publicUrl, setupUrl } = server;
      console.log(json ? JSON.stringify({ url, publicUrl, dataDir: server.dataDir, setupUrl }) : banner(server, role));
      await stopped;
      await server.stop();
      // A handle that a library left open must not keep a stopped server alive.
      process.exit(0);
    });
}

function banner({ url, publicUrl, dataDir, setupUrl }: RunningServer, role: Role): string {
  if (role === 'worker') return `A Restante worker is running. Its health checks are at ${url}`;
  const where = dataDir === undefined ? `--url ${shellWord(url)}` : `--data-dir ${shellWord(dataDir)}`;
  const restante = `${selfCommand()} ${where}`;
  // Only the local administrator is given a member to send as.
  const lastSteps =
    dataDir === undefined
      ? ['These need RESTANTE_TOKEN set to the value of RESTANTE_ADMIN_TOKEN.']
      : ['Then write to it from a third:', `  ${restante} send echo "Hello" --wait`];
  return [
    `Restante is running at ${publicUrl}${publicUrl === url ? '' : ` (listening on ${url})`}`,
    ...(setupUrl ? ['', 'Create the first owner with this one-time link:', `  ${setupUrl}`] : []),
    '',
    'In another terminal, create an agent and let a command answer for it:',
    `  ${restante} agent create echo`,
    `  ${restante} listen echo --exec cat`,
    '',
    ...lastSteps,
    '',
  ].join('\n');
}
