import type { Command } from 'commander';
import { oneLine, print } from '../output.js';
import { serverEnvironment } from '../server-environment.js';

export function doctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check the settings of "serve", its database, queue, public URL and mail server, and say what to fix')
    .action(async (_options, command: Command) => {
      const environment = serverEnvironment(command);
      const { diagnose } = await import('#api');
      const findings = await diagnose(environment);
      const ok = findings.every((finding) => finding.level !== 'problem');
      const lines = findings.flatMap(({ level, check, message, fix }) => [
        `${level.padEnd(9)}${check.padEnd(12)}${oneLine(message)}`,
        ...(fix === undefined ? [] : [`${' '.repeat(21)}Fix: ${fix}`]),
      ]);
      print(command, { ok, findings }, lines.join('\n'));
      if (!ok) process.exitCode = 1;
    });
}
