// Installs and builds, each only when needed. It runs before anything is installed, so it imports only Node's modules.
import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const BUILD_STAMP = 'dist/.built';
const BUILD_INPUTS = ['apps', 'libs', 'examples/frameworks', 'package.json', 'package-lock.json', 'tsconfig.json'];

const { values: flags } = parseArgs({
  options: {
    // The caller needs everything, the tools for tests and checks too.
    dev: { type: 'boolean' },
    // Only record that a build has just finished.
    built: { type: 'boolean' },
  },
});
process.chdir(fileURLToPath(new URL('..', import.meta.url)));

if (flags.built) {
  markBuilt(new Date());
} else if (isLinkedGlobalGitInstall()) {
  console.error('npm cannot build a global package from git unless you add --install-links.');
  process.exit(1);
} else if (isProductionInstall() && !isInstalled({ compilers: true })) {
  console.error('Not building, because the development dependencies were left out.');
} else {
  const mustBuild = !isBuilt();
  if (!isInstalled({ compilers: mustBuild || flags.dev, tools: flags.dev })) install({ tools: flags.dev });
  if (mustBuild) build();
}

/** npm passes --global on to the install that prepares its temporary clone, and so links the package to that clone. */
function isLinkedGlobalGitInstall() {
  const { _PACOTE_NO_PREPARE_: gitUrl, npm_config_global: global, npm_config_install_links: copies } = process.env;
  return gitUrl !== undefined && global === 'true' && copies !== 'true';
}

/** npm sets NODE_ENV for --omit=dev. */
function isProductionInstall() {
  return ['ci', 'install'].includes(process.env.npm_command) && process.env.NODE_ENV === 'production';
}

/** The compilers are this package's development dependencies, and the tools are those of the workspace `tools`. */
function isInstalled({ compilers, tools }) {
  // A linked folder is somebody else's, and `npm ci` would empty it.
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) return true;
  // npm writes this list last, so an interrupted install has none.
  if (!statSync('node_modules/.package-lock.json', { throwIfNoEntry: false })) return false;
  const installed = packagesIn('node_modules/.package-lock.json');
  const locked = packagesIn('package-lock.json');
  const needed = Object.keys({
    ...locked[''].dependencies,
    ...(compilers && locked[''].devDependencies),
    ...(tools && locked.tools.devDependencies),
  });
  return (
    needed.every((name) => `node_modules/${name}` in installed) &&
    Object.entries(installed).every(([path, { version }]) => !(path in locked) || locked[path].version === version)
  );
}

function packagesIn(lockfile) {
  return JSON.parse(readFileSync(lockfile, 'utf8')).packages;
}

function install({ tools }) {
  console.error('Installing dependencies…');
  // No dependency needs its install script, and ours would start this one again.
  const quick = '--ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error';
  const whateverTheOuterNpmWasTold = '--include=dev --global=false --dry-run=false';
  npm(`ci ${quick} ${whateverTheOuterNpmWasTold}${tools ? '' : ' --workspaces=false'}`);
}

function isBuilt() {
  const stamp = statSync(BUILD_STAMP, { throwIfNoEntry: false });
  return stamp !== undefined && BUILD_INPUTS.every((path) => lastChange(path) <= stamp.mtimeMs);
}

/** A folder's own time counts too: it changes when a file in it is removed. */
function lastChange(path) {
  const stats = lstatSync(path);
  const names = stats.isDirectory() ? readdirSync(path).filter((name) => name !== 'node_modules') : [];
  return Math.max(stats.mtimeMs, ...names.map((name) => lastChange(join(path, name))));
}

function build() {
  console.error('Building…');
  // A file saved while the compiler runs may have been missed, so the build counts from its start.
  const startedAt = new Date();
  npm('run build --ignore-scripts --global=false');
  markBuilt(startedAt);
}

function markBuilt(time) {
  // A build writes the command anew, and `npm link` made only the old file executable.
  chmodSync('dist/apps/cli/src/main.js', 0o755);
  writeFileSync(BUILD_STAMP, '');
  utimesSync(BUILD_STAMP, time, time);
}

/** Output goes to standard error, because `npm pack --json` and the like own standard output. */
function npm(command) {
  const { status } = spawnSync(`npm ${command}`, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
