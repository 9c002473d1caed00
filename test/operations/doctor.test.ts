import { existsSync } from 'node:fs';
import { describeOnPostgres, POSTGRES_URL, runSql, startReceiver, useServer } from '../support/index.js';
import { restante, tableNames, useScratch } from './support.js';

const server = useServer({ role: 'api' });
const scratch = useScratch();
/** Stands for a server that is not what the settings say: it hangs up on whatever is not HTTP. */
let stranger;
beforeAll(async () => (stranger = await startReceiver((_request, response) => response.end('<html>'))));
afterAll(() => stranger.close());

async function doctor(env = {}) {
  const { code, stdout } = await restante(['doctor', '--json'], { ...server.env, ...env });
  const { ok, findings } = JSON.parse(stdout);
  expect(code).toBe(ok ? 0 : 1);
  for (const finding of findings) expect(finding.level === 'ok' || finding.fix.length > 0).toBe(true);
  const problems = findings.filter((finding) => finding.level === 'problem');
  return { stdout, problems: problems.map(({ check, message }) => `${check}: ${message}`) };
}

test('a sound server passes every check', async () => {
  const { code, stdout } = await restante(['doctor'], server.env);
  expect(code).toBe(0);
  for (const check of ['settings', 'database', 'queue', 'public URL', 'mail'])
    expect(stdout).toMatch(RegExp(`ok +${check}`));
  expect(stdout).toContain('A trial job ran through the database');
});

test('a wrong setting is named, without its value', async () => {
  const { problems, stdout } = await doctor({ RESTANTE_SECRET_KEY: 'too-short' });
  expect(problems).toEqual([expect.stringMatching(/^settings: RESTANTE_SECRET_KEY/)]);
  expect(stdout).not.toContain('too-short');
});

test('each fault is reported under its check, and no token goes to a stranger', async () => {
  const { problems, stdout } = await doctor({
    RESTANTE_SECRET_KEY: 'x'.repeat(32),
    RESTANTE_PUBLIC_URL: stranger.url,
    REDIS_URL: stranger.url.replace('http://', 'redis://:redis-password@'),
  });
  expect(problems).toEqual([
    expect.stringMatching(/^database: The secret key does not match/),
    expect.stringMatching(/^queue: Redis cannot be used/),
    expect.stringMatching(/^public URL: .* not as Restante's API does/),
  ]);
  expect(stdout).not.toContain('redis-password');
  expect(stranger.requests.map((request) => request.headers.authorization)).toEqual([undefined]);
});

test('a server that goes by another URL is found out', async () => {
  const { problems } = await doctor({ RESTANTE_PUBLIC_URL: server.url.replace('127.0.0.1', 'localhost') });
  expect(problems).toEqual([expect.stringContaining(`tells callers to use ${server.url}`)]);
});

test('it makes no data directory', async () => {
  const dataDir = scratch.path();
  const { stdout } = await restante(['doctor', '--data-dir', dataDir], { RESTANTE_PUBLIC_URL: server.url });
  expect(stdout).toContain('no embedded database');
  expect(existsSync(dataDir)).toBe(false);
});

describeOnPostgres('on PostgreSQL', () => {
  test('an empty database stays empty, and a risky setting is a warning', async () => {
    const { env, connection } = await scratch.storage();
    await runSql(
      POSTGRES_URL,
      `ALTER DATABASE ${new URL(env.DATABASE_URL).pathname.slice(1)} SET synchronous_commit = off`,
    );
    const { problems, stdout } = await doctor(env);
    expect(problems).toEqual([]);
    expect(stdout).toContain('A crash could lose accepted messages');
    expect(await tableNames(connection)).toEqual([]);
  });

  test('a queue that takes no jobs is a problem, though no work waits', async () => {
    await server.sql('ALTER TABLE bullmq.job ADD CONSTRAINT broken CHECK (false) NOT VALID');
    const { problems } = await doctor().finally(() => server.sql('ALTER TABLE bullmq.job DROP CONSTRAINT broken'));
    expect(problems).toEqual([expect.stringMatching(/^queue: The database runs no jobs: .*"broken"/)]);
  });

  test('a database that cannot be opened is a problem', async () => {
    const { problems } = await doctor({ DATABASE_URL: `${server.env.DATABASE_URL}_missing` });
    expect(problems).toEqual([expect.stringMatching(/^database: .*does not exist/)]);
  });
});

test('work that no worker takes is a problem, with the server running or stopped', async () => {
  const [agent, caller] = [await server.agent(), await server.agent()];
  await agent.send(caller);
  await agent.reply(await agent.next());
  await server.sql(`UPDATE deliveries SET enqueue_at = now() - interval '10 minutes'`);
  const lag = expect.stringMatching(/^queue: Work has waited \d+ s for a worker/);
  expect((await doctor()).problems).toEqual([lag]);
  await server.stop();
  expect((await doctor()).problems).toEqual([lag, expect.stringMatching(/^public URL: .*cannot be reached/)]);
});
