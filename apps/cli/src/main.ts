#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import { COMMANDS } from './commands/index.js';
import type { GlobalOptions } from './connection.js';
import { errorLine } from './output.js';

// Relative to the compiled file, dist/apps/cli/src/main.js.
const manifest = new URL('../../../../package.json', import.meta.url);
const { version, description } = JSON.parse(readFileSync(manifest, 'utf8')) as { version: string; description: string };

const program: Command = new Command('restante')
  .description(description)
  .version(version)
  .option('--url <url>', 'the server (default: $RESTANTE_URL)')
  .option('--token <token>', 'your token (default: $RESTANTE_TOKEN)')
  .option('--data-dir <path>', "a local server's data directory (default: $RESTANTE_DATA_DIR, or .restante)")
  .option('--json', 'print JSON')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text, write) => write(`${failureLine(text.replace(/^error: /, ''))}\n`) });
for (const register of COMMANDS) register(program);

// The HTTP parser of `fetch` is WebAssembly. V8 would optimise it after one call, which is a third of a short command's
// work, and Node waits for that before it exits. The embedded database, also WebAssembly, does gain from it.
program.hook('preAction', (_program, command) => {
  if (!['serve', 'import'].includes(command.name())) setFlagsFromString('--wasm-tiering-budget=2000000000');
});

function failureLine(error: unknown): string {
  return errorLine(error, program.opts<GlobalOptions>().json);
}

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  process.stderr.write(`${failureLine(error)}\n`, () => process.exit(1));
}
