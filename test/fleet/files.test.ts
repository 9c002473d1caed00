import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { answerText, Restante } from '#client';
import {
  CLI,
  Program,
  removeScratchDirectories,
  scratchDirectory,
  startCli,
  stopPrograms,
} from '../cli/support/programs.js';
import { ok, uniqueName, useSharedServer } from '../support/index.js';
import { checkout } from './support.js';

const server = useSharedServer();
afterEach(stopPrograms);
afterAll(removeScratchDirectories);

let team, client;
beforeEach(async () => {
  team = await checkout(server);
  client = new Restante({ url: server.url, token: team.operator.token });
});

const ask = async (handle, text = 'hello') => answerText(await client.ask(handle, text));
/** From another folder than the file's, as a service is started. */
const listen = (env = {}, flags = []) =>
  startCli(['listen', '--config', join(team.cwd, 'listen.yaml'), ...flags], { env: { ...team.env, ...env } });

test('fifteen agents are created, changed and run from two files', async () => {
  const handles = Array.from({ length: 15 }, () => uniqueName('clerk'));
  const entries = (settings) => handles.map((handle, n) => `  ${handle}: ${settings(n)}\n`).join('');
  const settings = (limit) =>
    `x-usual: &usual { hourlyLimit: ${limit} }\nagents:\n${entries((n) => `{ <<: *usual, name: Clerk ${n} }`)}`;
  const config = (command) => team.cli(['config', command, 'restante.yaml']);

  team.write('restante.yaml', settings(20));
  expect(await config('apply')).toMatchObject({ code: 0, stderr: 'Made 15 changes.\n' });
  team.write('restante.yaml', settings(30));
  const { code, stdout } = await config('diff');
  expect([code, stdout.match(/^~ agent @\S+\n {4}hourlyLimit: 20 -> 30$/gm).length]).toEqual([2, 15]);
  await config('apply');
  expect(await config('diff')).toEqual({ code: 0, stdout: '', stderr: 'Nothing to change.\n' });
  expect((await team.list('agents')).map(({ hourlyLimit }) => hourlyLimit)).toEqual(Array(15).fill(30));

  team.write('answer.sh', 'echo "$RESTANTE_AGENT at desk $DESK: $(cat)"');
  team.write(
    'listen.yaml',
    `defaults: { exec: sh answer.sh }\nagents:\n${entries((n) => `{ env: { DESK: "${n}" } }`)}`,
  );
  const listener = listen();
  expect(await Promise.all(handles.map((handle) => ask(handle)))).toEqual(
    handles.map((handle, n) => `${handle} at desk ${n}: hello`),
  );
  expect(await listener.stop()).toBe(0);
  expect(listener.stderr).not.toMatch(/warning/i);
});

test('references are read where the command runs, and no secret is printed unasked', async () => {
  const handle = uniqueName('model');
  team.write('slack.txt', 'http://127.0.0.1:9/services/the-secret-part-of-it\r\n');
  const lines = [
    '\uFEFFagents:',
    `  ${handle}:`,
    '    hosted: { baseUrl: "http://127.0.0.1:9/v1", model: small, apiKey: { env: MODEL_KEY } }',
    'keys:',
    '  shop:',
    'alerts:',
    '  - { kind: slack, target: { file: slack.txt } }',
  ];
  team.write('f.yaml', lines.join('\r\n'));
  const apply = ['config', 'apply', 'f.yaml'];
  expect(await team.cli(apply)).toMatchObject({
    code: 1,
    stderr: `error: f.yaml:3: agents.${handle}.hosted.apiKey names the variable MODEL_KEY, which is not set.\n`,
  });
  const { stdout, stderr } = await team.cli(apply, { MODEL_KEY: 'sk-never' });
  expect(stderr).toContain('restante key rotate');
  const dumped = await team.cli(['config', 'dump']);
  expect(stdout + stderr + dumped.stdout).not.toMatch(/sk-never|secret-part|rst_/);

  // As Windows PowerShell redirects output.
  team.write('dump.yaml', Buffer.from(`\uFEFF${dumped.stdout.replace('shop:', 'till:')}`, 'utf16le'));
  const shown = await team.cli(['--json', 'config', 'apply', 'dump.yaml', '--prune', '--show-secrets']);
  expect(JSON.parse(shown.stdout)).toMatchObject({
    changes: [{ action: 'key.revoke' }, { action: 'key.create' }],
    secrets: [{ target: 'till', secret: expect.stringMatching(/^rst_/) }],
  });
});

test('a file reads only the variables and files beside it, or those that the command line names', async () => {
  const elsewhere = scratchDirectory();
  writeFileSync(join(elsewhere, 'key'), 'sk-never');
  mkdirSync(join(team.cwd, 'secrets'));
  for (const name of ['secrets/own', 'secrets-too', 'secrets/.hidden']) team.write(name, 'sk-own');
  symlinkSync(join(elsewhere, 'key'), join(team.cwd, 'secrets/link'));
  symlinkSync(elsewhere, join(team.cwd, 'linked'));
  const files = ['secrets/own', join(elsewhere, 'key'), 'secrets/../secrets-too', 'secrets/link', 'linked/key'];
  const references = [
    { env: 'OWN' },
    ...files.map((file) => ({ file })),
    { env: 'RESTANTE_TOKEN' },
    { file: 'secrets/.hidden' },
  ];
  const hosted = (apiKey) => JSON.stringify({ hosted: { baseUrl: 'http://127.0.0.1:9/v1', model: 'small', apiKey } });
  team.write('f.yaml', `agents:\n${references.map((each) => `  ${uniqueName('a')}: ${hosted(each)}\n`).join('')}`);
  const run = (verb, allowed) =>
    team.cli(['config', verb, 'f.yaml', ...allowed.flatMap((name) => ['--secret', name])], { OWN: 'sk-own' });
  const refusedLines = ({ stderr }) => stderr.match(/(?<=f.yaml:)\d+(?=: .* only if you pass --secret)/g).join(' ');

  expect(refusedLines(await run('diff', []))).toBe('4 6 7 8 9');
  expect(refusedLines(await run('diff', ['ANOTHER']))).toBe('2 3 4 5 6 7 8 9');
  expect(refusedLines(await run('apply', ['OWN', 'secrets/', 'linked']))).toBe('4 5 6 7 8');
  expect((await run('diff', ['OWN', '.', elsewhere, 'RESTANTE_TOKEN'])).code).toBe(2);
  expect(await team.list('agents')).toEqual([]);
});

test('aliases cannot make a file larger than it may be', async () => {
  team.write('f.yaml', `x-long: &long ${'x'.repeat(500_000)}\nx-many: [${'*long, '.repeat(5000)}]\n`);
  expect((await team.cli(['config', 'diff', 'f.yaml'])).stderr).toContain('the file is over 1 MiB');
});

test('each mistake is named with its line', async () => {
  const lines = [
    'x-usual: &usual',
    '  maxAttempts: many',
    'agents:',
    '  one-of-them:',
    '    <<: *usual',
    '    allowedOrigins:',
    '      - https://app.example.com',
    '      - example.com',
    '  another:',
    '    skills:',
    '      - { id: a, name: A, description: First }',
    '      - { id: b, name: B }',
    'keys:',
    '  shop.example:',
    '    dailyBudget: .inf',
  ];
  team.write('f.yaml', lines.join('\n'));
  const { code, stderr } = await team.cli(['config', 'diff', 'f.yaml']);
  expect([code, ...stderr.match(/(?<=^error: f.yaml:)\d+: \S+/gm)]).toEqual([
    1,
    '2: agents.one-of-them.maxAttempts',
    '8: agents.one-of-them.allowedOrigins',
    '12: agents.another.skills[1].description',
    '15: keys.shop.example.dailyBudget',
  ]);

  team.write('f.yaml', 'agents:\n  twice:\n  twice: { hosted: { apiKey: sk-never } }\n');
  expect((await team.cli(['config', 'apply', 'f.yaml'])).stderr).toBe('error: f.yaml:3: This name is here twice.\n');

  team.write('f.yaml', 'agents:\n  one: { hosted: { apiKey: { env: sk-never } } }\n');
  expect((await team.cli(['config', 'apply', 'f.yaml'])).stderr).toBe(
    'error: f.yaml:2: agents.one.hosted.apiKey must have the bare name of a variable after "env:".\n',
  );

  team.write('f.yaml', 'x-usual: &usual {}\nagents:\n  one: *usal\n');
  expect((await team.cli(['config', 'apply', 'f.yaml'])).stderr).toMatch(/^error: f.yaml:3: .*usal/);

  team.write('f.yaml', 'agents:\n  one:\n    name:\u00a0One\n');
  expect((await team.cli(['config', 'apply', 'f.yaml'])).stderr).toContain('f.yaml:3: This line has a no-break space');

  team.write(
    'listen.yaml',
    'agents:\n  one:\n    exec: cat\n    timeout: soon\n  two:\n    token: rst_never\n  three:\n',
  );
  const refused = await listen().result();
  expect([refused.code, ...refused.stderr.match(/\d+: agents\S+/g)]).toEqual([
    1,
    '4: agents.one.timeout',
    '6: agents.two.token',
    '7: agents.three',
  ]);
  expect(refused.stderr).not.toContain('rst_never');
});

test("one agent's trouble stops no other, and it starts when its trouble is over", async () => {
  const [well, broken, hanging, revoked, homeless] = await Promise.all(
    Array.from({ length: 5 }, () => server.agent({}, team.slug)),
  );
  const late = uniqueName('late');
  const agents = {
    [well.handle]: {},
    [broken.handle]: { exec: 'echo oops >&2; exit 3' },
    [hanging.handle]: { exec: 'sleep 600' },
    [revoked.handle]: {},
    [homeless.handle]: { cwd: 'home' },
    [late]: {},
  };
  team.write('listen.yaml', JSON.stringify({ defaults: { exec: 'cat' }, agents }));
  const listener = listen();
  await Promise.all([broken, hanging].map(({ handle }) => client.send(handle, 'hello')));
  await listener.shows(new RegExp(`^@${broken.handle} \\| oops$`, 'm'));
  await listener.shows(new RegExp(`@${late} stopped: No such agent. Trying again`));
  await listener.shows(new RegExp(`@${homeless.handle} stopped: .*cwd is .*, which is no folder`));

  await ask(revoked.handle);
  const tokens = () => ok(server.admin('GET', `/agents/${revoked.handle}/tokens`));
  for (const { id } of (await tokens()).items) await ok(server.admin('DELETE', `/tokens/${id}`));
  await listener.shows(new RegExp(`@${revoked.handle} stopped: .* It stays stopped`));

  mkdirSync(join(team.cwd, 'home'));
  await team.apply({ agents: { [late]: {} } });
  for (const handle of [well.handle, homeless.handle, late]) expect(await ask(handle)).toBe('hello');
  expect((await tokens()).items).toEqual([]);
  expect(await listener.stop()).toBe(0);
});

test("no command gets another agent's token or variables, nor says its own secrets", async () => {
  const [one, other] = [await server.agent({}, team.slug), await server.agent({}, team.slug)];
  team.write('token', other.token);
  team.write('key', 'a-value-that-must-not-leave');
  const agents = {
    [one.handle]: { token: { env: 'FIRST' }, env: { SHOP_KEY: { file: 'key' } } },
    [other.handle]: { token: { file: 'token' } },
  };
  team.write('listen.yaml', JSON.stringify({ defaults: { exec: 'echo "${#FIRST} ${#SHOP_KEY} $SHOP_KEY."' }, agents }));
  const tasks = [await client.send(one.handle, 'hello'), await client.send(other.handle, 'hello')];
  expect((await listen({ RESTANTE_TOKEN: '', FIRST: one.token }, ['--until-empty']).result()).code).toBe(0);
  expect(answerText(await client.getTask(one.handle, tasks[0].id))).toMatch(/^0 27 \[.*removed.*\]\.$/);
  expect(answerText(await client.getTask(other.handle, tasks[1].id))).toBe('0 0 .');
});

test("a reference is a secret under any name, and its variable is one agent's alone", async () => {
  const [one, other] = [await server.agent({}, team.slug), await server.agent({}, team.slug)];
  const agents = { [one.handle]: { env: { LEDGER: { env: 'BOOKS' } } }, [other.handle]: {} };
  team.write('listen.yaml', JSON.stringify({ defaults: { exec: 'echo "${#BOOKS} ${#LEDGER} $LEDGER."' }, agents }));
  listen({ BOOKS: 'a-value-that-must-not-leave' });
  expect([await ask(one.handle), await ask(other.handle)]).toEqual(['0 27 [secret removed].', '0 0 .']);
});

test('a flood of progress holds up no other agent, and fills no memory', async () => {
  const [well, lines, endless] = await Promise.all([1, 2, 3].map(() => server.agent({}, team.slug)));
  const agents = {
    [well.handle]: { exec: 'cat' },
    [lines.handle]: { exec: 'yes | head -c 4000000 >&3; echo flooded >&2; sleep 600' },
    [endless.handle]: { exec: 'head -c 300000000 /dev/zero >&3; echo flooded >&2; sleep 600' },
  };
  team.write('listen.yaml', JSON.stringify({ agents }));
  const listener = listen({ NODE_OPTIONS: '--max-old-space-size=128' });
  await Promise.all([lines, endless].map(({ handle }) => client.send(handle, 'hello')));
  await listener.shows(/flooded[^]*flooded/);
  expect(await ask(well.handle)).toBe('hello');
});

test('a process in which no agent can run exits', async () => {
  team.write(
    'listen.yaml',
    `agents: { ${uniqueName('nobody')}: { exec: cat }, ${uniqueName('nobody')}: { exec: cat } }`,
  );
  const { code, stderr } = await listen().result();
  expect([code, stderr.split('\n').at(-2)]).toEqual([1, 'error: No agent of the file can run.']);
});

test.each([
  ['agent', () => server.agent({ paused: true }, team.slug).then(({ handle }) => handle), 'skills'],
  ['workspace', () => team.slug, 'moderation'],
  ['key', () => team.apply({ keys: { shop: {} } }).then(() => 'shop'), 'agents'],
])('the examples in the help of "%s set" work as a shell reads them', async (noun, make, flag) => {
  const [, examples] = (await team.cli([noun, 'set', '--help'])).stdout.split('Examples:');
  expect(examples).toContain(`--${flag} `);
  const line = `"$0" "$1" ${noun} set ${await make()} ${examples.replaceAll('\n', ' ')}`;
  const run = new Program('sh', ['-c', line, process.execPath, CLI], { env: team.env });
  expect(await run.result()).toMatchObject({ code: 0 });
});
