import { Redis } from 'ioredis';
import {
  call,
  describeOnPostgres,
  failure,
  message,
  newStorage,
  ok,
  startReceiver,
  startServer,
  tally,
  times,
  until,
  useServer,
} from '../support/index.js';
import { MAY_CALL_LOOPBACK } from './support.js';

const REDIS_URL = process.env.TEST_REDIS_URL;

describeOnPostgres.each([['PostgreSQL', {}], ...(REDIS_URL ? [['Redis', { REDIS_URL }]] : [])])(
  'two API processes and a worker, with jobs in %s',
  (_store, env) => {
    const first = useServer({ role: 'api', env: { ...env, ...MAY_CALL_LOOPBACK } });
    let second;
    let worker;
    let member;
    beforeAll(async () => {
      [second, worker] = await Promise.all([first.sibling({ role: 'api' }), first.sibling({ role: 'worker' })]);
      member = await first.member();
    });
    const either = (agent, n) => agent.via(n % 2 ? first : second);

    test('keep a limit exactly', async () => {
      const agent = await first.agent({ whoCanWrite: 'anyone', hourlyLimit: 50 });
      const answers = await times(200, (n) => either(agent, n).trySend(undefined));
      expect(tally(answers.map((answer) => answer.status))).toEqual({ 200: 50, 429: 150 });
    });

    test('make one task of each repeat, and give each item to one holder', async () => {
      const agent = await first.agent();
      const copies = Array.from({ length: 25 }, () => message());
      const tasks = await times(200, (n) => either(agent, n).send(member, copies[n % 25]));
      expect(new Set(tasks.map((task) => task.id)).size).toBe(25);
      const items = (await times(40, (n) => either(agent, n).lease({ max: 2 }))).flat();
      expect(items.map((item) => item.taskId).sort()).toEqual([...new Set(tasks.map((task) => task.id))].sort());
    });

    test("keep a task's history whole, and lease it in that order", async () => {
      const agent = await first.agent();
      const task = await agent.send(member, 'first');
      await times(30, (n) => either(agent, n).send(member, `more ${n}`, { taskId: task.id }));
      const sent = (await agent.task(member, task)).history.map((entry) => entry.parts[0].text);
      expect(new Set(sent).size).toBe(31);
      for (const [n, text] of sent.entries()) {
        const items = await either(agent, n).lease({ max: 5 });
        expect(items.map((item) => item.text)).toEqual([text]);
        await either(agent, n + 1).reply(items[0]);
      }
      expect((await agent.taskIn(member, task, 'COMPLETED')).history).toHaveLength(62);
    });

    test('wake a poll and a waiting sender on the other process, and deliver through the worker', async () => {
      const [agent, asker] = [await first.agent({ answerWaitSeconds: 100 }), await first.agent()];
      const polling = agent.via(second).next();
      const sending = agent.send(asker);
      await agent.via(second).reply(await polling, 'across');
      expect((await sending).status.state).toBe('TASK_STATE_COMPLETED');
      expect(await asker.via(second).next()).toMatchObject({ kind: 'answer', text: 'across' });
    });

    test('hold a kill switch at once, and a revocation on an open poll', async () => {
      const agent = await first.agent();
      await agent.via(second).send(member);
      await agent.set({ paused: true });
      expect([(await agent.via(second).trySend(member)).status, await agent.via(second).lease()]).toEqual([503, []]);
      const polling = second.as(agent.token, 'POST', '/inbox/lease', { waitSeconds: 50 });
      await ok(first.admin('DELETE', `/tokens/${agent.tokenId}`));
      expect(failure(await polling)).toEqual([401, 'INVALID_TOKEN']);
    });

    test('lose no answer and no webhook when the jobs are lost', async () => {
      const receiver = await startReceiver();
      const [agent, asker] = [await first.agent({ webhookUrl: receiver.url }), await first.agent()];
      await worker.stop('SIGKILL');
      await agent.send(asker);
      await agent.reply(await agent.next(), 'kept');
      const waiting = await agent.send(member);
      // As if they had been claimed, and their jobs added, just before the store was emptied.
      await first.sql(`UPDATE deliveries SET enqueue_at = now() + interval '2 seconds' WHERE agent_id = ANY ($1)`, [
        [agent.id, asker.id],
      ]);
      if (env.REDIS_URL) {
        const redis = new Redis(env.REDIS_URL);
        await redis.flushdb().finally(() => redis.disconnect());
      }
      await worker.start();
      expect(await asker.next()).toMatchObject({ text: 'kept' });
      await until(() => receiver.requests.some(({ text }) => JSON.parse(text).data.taskId === waiting.id));
      receiver.close();
    });

    test('the worker answers its probes and nothing else', async () => {
      expect((await call('GET', `${worker.url}/readyz`)).status).toBe(200);
      expect((await worker.admin('GET', '/workspaces')).status).toBe(404);
    });
  },
);

describeOnPostgres('processes that start together', () => {
  test('migrate once', async () => {
    const storage = await newStorage();
    const starts = await Promise.allSettled([1, 2, 3].map(() => startServer({ storage })));
    const servers = starts.flatMap((start) => start.value ?? []);
    try {
      expect(starts.map((start) => start.reason)).toEqual([undefined, undefined, undefined]);
      const names = (await servers[0].sql('SELECT name FROM migrations')).map((row) => row.name);
      expect(names).toEqual([...new Set(names)]);
      await until(async () => (await ok(servers[1].admin('GET', '/workspaces'))).items.length === 1);
    } finally {
      await Promise.all(servers.map((server) => server.close()));
      await storage.remove();
    }
  });
});
