import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expectJobsToRun, MAY_CALL_LOOPBACK } from '../server/support.js';
import { call, describeOnPostgres, failure, refusal, times, until, useServer } from '../support/index.js';
import { startDatabaseLink } from './database-link.js';

describeOnPostgres('a process that loses its database', () => {
  // It only sets things up, so that the work below is left to the process that is cut off.
  const direct = useServer({ role: 'api' });
  let link, server, member;
  const readiness = async () => (await call('GET', `${server.url}/readyz`)).status;

  beforeAll(async () => {
    link = await startDatabaseLink(direct.env.DATABASE_URL);
    server = await direct.sibling({ env: { DATABASE_URL: link.url } });
    member = await direct.member();
  });
  afterEach(() => expect(server.takeLoggedErrors()).toEqual([]));
  afterAll(() => link.close());

  async function restore() {
    link.restore();
    await until(async () => (await readiness()) === 200);
  }

  test.each(['refuse', 'fallSilent'])('answers 503 and recovers by itself, when the link does %s', async (fault) => {
    const [agent, caller] = await times(2, async () => (await direct.agent()).via(server));
    const before = await agent.send(caller, 'before');
    link[fault]();

    // These were under way, or came before the silence was noticed.
    for (const response of await times(50, () => agent.trySend(member))) {
      expect(refusal(response)).toEqual([503, -32000, 'DATABASE_UNAVAILABLE']);
      expect(Number(response.headers.get('retry-after'))).toBeGreaterThan(0);
    }
    // Were each to wait for a connection to time out, these would outlast the test.
    for (let count = 0; count < 40; count++)
      expect(failure(await server.admin('GET', `/agents/${agent.handle}`))).toEqual([503, 'DATABASE_UNAVAILABLE']);
    expect([await readiness(), (await call('GET', `${server.url}/healthz`)).status]).toEqual([503, 200]);

    await restore();
    const answer = caller.next();
    const items = await agent.lease({ max: 100 });
    expect(items.map((item) => item.taskId)).toEqual([before.id]);
    await agent.reply(items[0], 'after');
    expect((await answer).text).toBe('after');
  });

  test('outlives a connection that ends just as it changes hands', async () => {
    const script = fileURLToPath(new URL('lost-connection.js', import.meta.url));
    const { stdout } = await promisify(execFile)(process.execPath, [script, direct.env.DATABASE_URL]);
    expect(stdout).toBe('survived\n');
  });

  test('does not keep the locks of a transaction that it was in', async () => {
    const agent = await direct.agent();
    const task = await agent.send(member);
    const item = await agent.next();
    link.fallSilentAfter('write_task_changes');
    const cutOff = agent.via(server).act('reply', item, { text: 'never committed' });
    await until(link.isSilent);

    await agent.reply(item, 'through another process');
    expect((await cutOff).status).toBe(503);
    expect((await agent.task(member, task)).status.message.parts).toEqual([{ text: 'through another process' }]);
    await restore();
  });

  test('still exits cleanly on SIGTERM', async () => {
    link.fallSilent();
    expect(await server.stop()).toBe(0);
  });
});

(process.env.TEST_REDIS_URL ? describeOnPostgres : describe.skip)('a worker whose link to Redis dies silently', () => {
  const api = useServer({ role: 'api', env: MAY_CALL_LOOPBACK });

  test('reconnects, and delivers what waited', async () => {
    const link = await startDatabaseLink(process.env.TEST_REDIS_URL);
    // A database of its own, since other tests empty theirs and take any job in it.
    await api.sibling({ role: 'worker', env: { REDIS_URL: new URL('/7', link.url).href } });
    link.fallSilent();
    link.restore();
    await expectJobsToRun(api);
    link.close();
  });
});
