import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Restante } from '#client';
import { CLI, Program, removeScratchDirectories, ROOT, scratchDirectory } from '../cli/support/programs.js';

afterAll(removeScratchDirectories);

/** A project of someone else's that depends on the package. */
function consumer(files) {
  const cwd = scratchDirectory();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/restante'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  return (...args) => new Program(process.execPath, args, { cwd }).result();
}

test.each([
  ['the library', ['--input-type=module', '-e', 'import "restante/client"'], /libs\/client/],
  ['a client command', [CLI, 'agent', '--help'], /commander/],
])('%s loads no server code', async (_name, args, expected) => {
  const node = consumer({
    'hooks.mjs': `import { writeSync } from 'node:fs';
      export const load = (url, context, next) => (writeSync(2, url + '\\n'), next(url, context));`,
    'register.mjs': `import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);`,
  });
  const { code, stderr } = await node('--import', './register.mjs', ...args);
  expect([code, stderr]).toEqual([0, expect.stringMatching(expected)]);
  const allowed = /^node:|\/dist\/(libs\/(client|protocol)|apps\/cli)\/|\/node_modules\/commander\//;
  expect(stderr.split('\n').filter((url) => url && !allowed.test(url))).toEqual([]);
});

test.each([
  ['nodenext', 'nodenext'],
  ['esnext', 'bundler'],
])('its types resolve with module %s and resolution %s', async (module, resolution) => {
  const node = consumer({
    'agent.mts': `import { Restante } from 'restante/client';
      await new Restante().listen((job) => job.from.kind);
      await new Restante().listen((job) => job.from.nickname);
      (await new Restante().manage.team()).map((teammate) => teammate.paused && teammate.nickname);`,
    'released.mts': readFileSync(new URL('fixtures/released-program.mts', import.meta.url), 'utf8'),
  });
  const flags = [
    '--noEmit',
    '--strict',
    '--skipDefaultLibCheck',
    '--target',
    'es2022',
    '--module',
    module,
    '--moduleResolution',
    resolution,
  ];
  const { stdout } = await node(join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags, 'agent.mts', 'released.mts');
  expect(stdout.trimEnd().split('\n')).toEqual([
    expect.stringMatching(/^agent\.mts\(3,\d+\): error TS2339: Property 'nickname' does not exist on type 'Sender'\.$/),
    expect.stringMatching(/^agent\.mts\(4,\d+\): error TS2339: Property 'nickname' does not exist/),
  ]);
});

test.each([
  ['Billing', 'Billing'],
  ['http://inside.test/a/billing', 'billing'],
  ['HTTPS://Public.test:443/agents/a/billing/', 'billing'],
  ['https://public.test/agents/a/billing/.well-known/agent-card.json', 'billing'],
  ['https://public.test/a/billing', undefined],
  ['http://public.test/agents/a/billing', undefined],
  ['https://public.test.other.test/agents/a/billing', undefined],
  ['https://public.test/agents/../other/a/billing', undefined],
  ['https://other.test/?https://public.test/agents/a/billing', undefined],
])('%s is the handle %s of its own server', (to, handle) => {
  const restante = new Restante({ url: 'http://inside.test/', publicUrl: 'https://public.test/agents', token: null });
  expect(restante.handleOf(to)).toBe(handle);
});
