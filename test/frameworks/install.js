// Checks the version of Node, and installs the frameworks if their lockfile has changed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const INSTALLED = 'node_modules/.installed-lockfile';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 22 || (major === 22 && minor < 13)) {
  console.error(`Mastra and Strands need Node 22.13 or later, and this is ${process.version}. Put one first on PATH:
  micromamba create -y -p ~/node22 -c conda-forge nodejs=22
  PATH=~/node22/bin:$PATH npm run test:frameworks`);
  process.exit(1);
}

process.chdir(fileURLToPath(new URL('.', import.meta.url)));
const lockfile = readFileSync('package-lock.json', 'utf8');
if (!existsSync(INSTALLED) || readFileSync(INSTALLED, 'utf8') !== lockfile) {
  console.error('Installing the frameworks…');
  const command = 'npm ci --prefer-offline --no-audit --no-fund --loglevel=error';
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(INSTALLED, lockfile);
}
