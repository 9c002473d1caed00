import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { GetTaskRequest, Task } from '@a2a-js/sdk';
import { officialClient, sendRequest, times, until } from '../support/index.js';
import {
  CLI,
  Program,
  removeScratchDirectories,
  runCli,
  scratchDirectory,
  startCli,
  stopPrograms,
} from './support/programs.js';

// A first-time user's machine: no settings, the embedded database, and a directory with an awkward name.
const cwd = join(scratchDirectory(), "it's mine");
const dataDir = join(cwd, '.restante');
const restante = (...args) => runCli(args, { cwd });
let server;
let port = '0';

async function serve(env = {}) {
  server = startCli(['serve'], { cwd, env: { PORT: port, ...env } });
  [, port] = await server.shows(/running at http:\/\/127\.0\.0\.1:(\d+)[^]*--wait\n/);
}

beforeAll(() => {
  mkdirSync(cwd);
  return serve();
});
afterAll(async () => {
  await stopPrograms();
  removeScratchDirectories();
});

test('a task sent while nothing listens outlasts kill -9, and is answered by a command', async () => {
  const { address } = JSON.parse(
    (await restante('agent', 'create', 'shouter', '--who-can-write', 'anyone', '--json')).stdout,
  );
  const client = await officialClient(address);
  const { id } = await client.sendMessage(sendRequest('hello, world'));

  await server.stop('SIGKILL');
  await serve();
  const listener = startCli(['listen', '--exec', 'grep hello | tr a-z A-Z'], { cwd });

  const task = await until(async () => {
    const latest = Task.toJSON(await client.getTask(GetTaskRequest.fromJSON({ id })));
    return latest.status.state === 'TASK_STATE_COMPLETED' && latest;
  });
  expect(task.status.message.parts).toEqual([{ text: 'HELLO, WORLD' }]);
  expect(await listener.stop('SIGINT')).toBe(0);
});

test("the banner's commands work in any directory, and nothing printed holds a token", async () => {
  const [create, listen, send] = server.stdout.match(/^ {2}node .*$/gm);
  const paste = (line) => new Program('sh', ['-c', `exec ${line}`]);

  expect((await paste(create).result()).code).toBe(0);
  const listener = paste(listen);
  expect(await paste(send).result()).toMatchObject({ code: 0, stdout: 'Hello\n' });

  await listener.stop();
  expect(server.stdout + server.stderr + listener.stderr).not.toContain(
    readFileSync(join(dataDir, 'admin-token'), 'utf8').trim(),
  );
  expect(listener.stderr).not.toContain('rst_');
});

test('local commands keep their tokens private, reuse them, and replace a revoked one', async () => {
  await restante('workspace', 'create', 'other');
  await restante('agent', 'create', 'elsewhere', '-w', 'other');
  const tokens = async () =>
    JSON.parse((await restante('token', 'list', '--member', 'cli@localhost', '-w', 'other', '--json')).stdout).items;

  const firstSends = await times(3, () => restante('send', 'elsewhere', 'Hello'));
  expect(firstSends.map(({ code }) => code)).toEqual([0, 0, 0]);
  const made = await tokens();
  await restante('send', 'elsewhere', 'Again');
  expect(await tokens()).toHaveLength(made.length);

  for (const { id } of made) await restante('token', 'revoke', id);
  expect((await restante('task', 'show', 'elsewhere', firstSends[0].stdout)).stdout).toBe('submitted\n');
  const kept = join(dataDir, 'cli/tokens');
  expect(new Set(readdirSync(kept).map((name) => statSync(join(kept, name)).mode & 0o777))).toEqual(new Set([0o600]));
});

test('a second server on the directory fails in one line', async () => {
  const { code, stdout, stderr } = await runCli(['serve'], { cwd, env: { PORT: '0' } });
  expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^error: .*\n$/) });
});

test('a listener and a waiting sender outlast a restart, after which an installed command goes by its name', async () => {
  await restante('agent', 'create', 'patient');
  const listener = startCli(['listen', 'patient', '--exec', 'until [ -e go ]; do sleep 0.05; done; cat'], { cwd });
  const sender = startCli(['send', 'patient', 'Still here', '--wait'], { cwd });
  await listener.shows(/started/);

  expect(await server.stop('SIGINT')).toBe(0);
  mkdirSync(join(cwd, 'go'));
  await listener.shows(/Cannot reach/);
  const bin = scratchDirectory();
  symlinkSync(CLI, join(bin, 'restante'));
  await serve({ PATH: bin + delimiter + process.env.PATH });

  expect(await sender.result()).toMatchObject({ code: 0, stdout: 'Still here\n' });
  expect(listener.stderr.match(/started/g)).toHaveLength(1);
  expect(server.stdout).toMatch(/^ {2}restante --data-dir .* agent create echo$/m);
});

test("the data directory stays out of a project's commits", async () => {
  const git = (...args) => new Program('git', args, { cwd }).result();
  await git('init');
  expect(readdirSync(dataDir)).toContain('admin-token');
  expect(await git('status', '--porcelain', '.restante')).toMatchObject({ code: 0, stdout: '' });
});
