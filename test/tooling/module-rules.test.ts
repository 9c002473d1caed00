import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

// A file, what it imports, and the rule that this breaks.
const FILES = [
  ['apps/api/src/index.ts', './inbox/index.js'],
  ['apps/api/src/inbox/index.ts', '../auth/index.js'],
  ['apps/api/src/auth/index.ts', './tokens.js'],
  ['apps/api/src/auth/tokens.ts', '#database'],
  ['apps/api/src/extra/index.ts', 'node:fs'],
  ['apps/cli/src/serve.ts', '#api'],
  ['libs/database/src/index.ts', './pool.js'],
  ['libs/database/src/pool.ts', 'pg'],
  ['apps/api/src/auth/upward.ts', '../inbox/index.js', 'module-order'],
  ['apps/api/src/inbox/deep.ts', '../auth/tokens.js', 'module-index'],
  ['apps/api/src/deep.ts', './auth/tokens.js', 'module-index'],
  ['apps/api/src/inbox/root.ts', '../index.js', 'module-not-root'],
  ['apps/api/src/unlisted.ts', './extra/index.js', 'module-listed'],
  ['apps/api/src/inbox/self.ts', './self.js', 'no-cycle'],
  ['apps/api/src/inbox/lost.ts', '#nothing', 'resolvable'],
  ['apps/cli/src/deep.ts', '../../../libs/database/src/pool.js', 'package-index'],
  ['libs/outbound/src/app.ts', '#api', 'libs-not-apps'],
  ['libs/client/src/database.ts', '#database', 'no-server-code'],
  ['libs/protocol/src/nest.ts', '@nestjs/common', 'no-server-code'],
  ['libs/relay/src/own-fetch.ts', 'undici', 'relay-is-given-its-fetch'],
];

test('the dependency check reports each kind of forbidden import, and no other', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'rst-rules-'));
  for (const name of ['package.json', '.dependency-cruiser.cjs']) copyFileSync(name, join(cwd, name));
  symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'), 'junction');
  for (const [path, imported] of FILES) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), `export * from '${imported}';\n`);
  }
  const { status, stdout } = spawnSync('npm run -s depcruise', {
    cwd,
    shell: true,
    encoding: 'utf8',
    env: { ...process.env, NO_COLOR: '1' },
  });
  rmSync(cwd, { recursive: true });

  const reported = [...stdout.matchAll(/error ([\w-]+): (\S+)/g)].map(([, rule, path]) => `${path} ${rule}`);
  const expected = FILES.filter(([, , rule]) => rule).map(([path, , rule]) => `${path} ${rule}`);
  expect(reported.sort()).toEqual(expected.sort());
  expect(status).not.toBe(0);
});
