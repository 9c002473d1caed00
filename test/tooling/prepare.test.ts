import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

// A tiny project with the real script. Its dependencies are local folders, so no registry is asked.
let project;
const at = (path) => join(project, path);

function write(path, text) {
  mkdirSync(dirname(at(path)), { recursive: true });
  writeFileSync(at(path), text);
}

function npm(command) {
  const { status, stderr } = spawnSync(`npm ${command} --offline`, { cwd: project, shell: true, encoding: 'utf8' });
  const builds = existsSync(at('builds')) ? readFileSync(at('builds'), 'utf8').length : 0;
  rmSync(at('builds'), { force: true });
  return { status, installed: stderr.includes('Installing'), builds };
}

beforeEach(() => {
  project = mkdtempSync(join(tmpdir(), 'rst-prepare-'));
  cpSync('scripts/prepare.js', at('scripts/prepare.js'));
  const {
    scripts: { start, prepare, postbuild },
    workspaces,
  } = JSON.parse(readFileSync('package.json', 'utf8'));
  const scripts = { start, prepare, postbuild, build: 'node build.cjs', test: 'node scripts/prepare.js --dev' };
  write(
    'package.json',
    JSON.stringify({ type: 'module', scripts, workspaces, devDependencies: { compiler: 'file:compiler' } }),
  );
  write('tools/package.json', JSON.stringify({ name: 'tools', devDependencies: { linter: 'file:../linter' } }));
  write('linter/package.json', '{ "name": "linter", "version": "3.0.0" }');
  write('compiler/package.json', '{ "name": "compiler", "version": "1.0.0" }');
  write(
    'build.cjs',
    "const fs = require('fs'); fs.appendFileSync('builds', '.'); fs.cpSync('apps', 'dist/apps', { recursive: true });",
  );
  write('apps/cli/src/main.js', "process.exitCode = process.argv.slice(2).join() === 'serve' ? 0 : 7;");
  for (const path of ['libs/a.ts', 'libs/b.ts', 'examples/frameworks/a.mjs', 'tsconfig.json']) write(path, '');
  cpSync('exec.cmd', at('exec.cmd'));
  npm('install --package-lock-only --ignore-scripts');
});
afterEach(() => rmSync(project, { recursive: true }));

test('npm start installs and builds once, and builds again only after a change', () => {
  expect(npm('start')).toEqual({ status: 0, installed: true, builds: 1 });
  expect(npm('start -- --other')).toEqual({ status: 7, installed: false, builds: 0 });
  write('libs/a.ts', 'changed');
  expect(npm('start')).toEqual({ status: 0, installed: false, builds: 1 });
  rmSync(at('libs/b.ts'));
  expect(npm('start')).toEqual({ status: 0, installed: false, builds: 1 });
});

test('npm start leaves the tools out, and npm test adds them once', () => {
  npm('start');
  expect([existsSync(at('node_modules/compiler')), existsSync(at('node_modules/linter'))]).toEqual([true, false]);
  expect(npm('test')).toEqual({ status: 0, installed: true, builds: 0 });
  expect(existsSync(at('node_modules/linter'))).toBe(true);
  expect(npm('test')).toEqual({ status: 0, installed: false, builds: 0 });
});

test('each build leaves the command executable, so that a linked one outlasts it', () => {
  for (const command of ['start', 'run build']) {
    rmSync(at('dist'), { recursive: true, force: true });
    npm(command);
    expect(statSync(at('dist/apps/cli/src/main.js')).mode & 0o111).toBe(0o111);
  }
});

test('after npm ci, npm start has nothing to do until the lockfile changes', () => {
  expect(npm('ci').builds).toBe(1);
  expect(npm('start')).toEqual({ status: 0, installed: false, builds: 0 });
  write('compiler/package.json', '{ "name": "compiler", "version": "2.0.0" }');
  write('package-lock.json', readFileSync(at('package-lock.json'), 'utf8').replace('1.0.0', '2.0.0'));
  expect(npm('start')).toEqual({ status: 0, installed: true, builds: 1 });
});

test('a production install neither builds nor fails', () => {
  expect(npm('ci --omit=dev')).toEqual({ status: 0, installed: false, builds: 0 });
});

test('a linked node_modules is left alone', () => {
  write('shared/kept', '');
  symlinkSync(at('shared'), at('node_modules'), 'junction');
  expect(npm('start')).toEqual({ status: 0, installed: false, builds: 1 });
  expect(existsSync(at('shared/kept'))).toBe(true);
});

test('a failed build starts nothing, and is tried again', () => {
  write('build.cjs', "require('fs').appendFileSync('builds', '.'); process.exit(3);");
  expect(npm('start')).toMatchObject({ status: 3, builds: 1 });
  expect(npm('start')).toMatchObject({ status: 3, builds: 1 });
});
