// Builds the server and the console side by side. Types are not checked here, but by `npm run typecheck`.
import { exec } from 'node:child_process';
import { rmSync } from 'node:fs';

function run(command) {
  const child = exec(command, (error) => {
    if (error) process.exitCode = 1;
  });
  child.stdout.pipe(process.stdout);
  child.stderr.pipe(process.stderr);
}

rmSync('dist', { recursive: true, force: true });
run('tsc --noCheck && node scripts/copy-routines.js');
run('npm run --silent build:console');
