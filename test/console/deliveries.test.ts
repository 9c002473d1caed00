import { Webhook } from 'standardwebhooks';
import { failure, ok, startReceiver, until, useSharedServer } from '../support/index.js';

const server = useSharedServer();
let receiver, slug;
beforeEach(async () => {
  [receiver, slug] = [await startReceiver(), await server.workspace()];
});
afterEach(() => receiver.close());

const log = async (query = '') => (await ok(server.admin('GET', `/workspaces/${slug}/deliveries${query}`))).items;
const logged = (query, count = 1) =>
  until(async () => (await log(query)).length === count && log(query), `${count} of ${query}`);
const testEvent = (agent) => server.admin('POST', `/agents/${agent.handle}/webhook/test`);
const answerWith = (status) =>
  (receiver.answer = (_request, response) => response.writeHead(status, { 'retry-after': 3600 }).end());

test('a test event is signed, logged with its next retry, and retried on request', async () => {
  expect(failure(await testEvent(await server.agent({}, slug)))).toEqual([409, 'NO_WEBHOOK']);
  const agent = await server.agent({ webhookUrl: receiver.url }, slug);
  answerWith(503);
  const { deliveryId } = await ok(testEvent(agent));
  const { text, headers } = await receiver.request(1);
  expect(new Webhook(agent.webhookSecret).verify(text, headers)).toMatchObject({
    type: 'inbox.test',
    data: { handle: agent.handle },
  });

  const pending = await until(async () => (await log()).find(({ attempts }) => attempts.length > 0));
  expect(pending).toMatchObject({
    id: deliveryId,
    kind: 'webhook',
    agent: agent.handle,
    status: 'pending',
    attempts: [{ httpStatus: 503 }],
  });
  expect(Date.parse(pending.nextAttemptAt) - Date.parse(pending.attempts[0].createdAt)).toBe(3_600_000);

  const stranger = await server.member('owner');
  expect((await server.as(stranger.token, 'POST', `/deliveries/${deliveryId}/retry`)).status).toBe(404);
  answerWith(204);
  await ok(server.admin('POST', `/deliveries/${deliveryId}/retry`));
  expect(await logged('?status=succeeded')).toMatchObject([
    { nextAttemptAt: null, attempts: [{ number: 2, httpStatus: 204 }, { number: 1 }] },
  ]);
  expect(failure(await server.admin('POST', `/deliveries/${deliveryId}/retry`))).toEqual([409, 'DELIVERY_DONE']);
});

test("retries every failure since a time, and no other workspace's", async () => {
  const [agent, foreign] = [
    await server.agent({ webhookUrl: receiver.url }, slug),
    await server.agent({ webhookUrl: receiver.url }),
  ];
  const fail = (target, hoursAgo) =>
    server.sql(
      `INSERT INTO deliveries (workspace_id, agent_id, kind, payload, status, attempts, next_attempt_at, finished_at)
       SELECT workspace_id, id, 'webhook', '{}', 'failed', 11, NULL, now() - make_interval(hours => $2) FROM agents WHERE id = $1`,
      [target.id, hoursAgo],
    );
  for (const [target, hoursAgo] of [
    [agent, 30],
    [agent, 2],
    [agent, 1],
    [foreign, 1],
  ])
    await fail(target, hoursAgo);

  const since = new Date(Date.now() - 86_400_000).toISOString();
  const retry = (fields?) => ok(server.admin('POST', `/workspaces/${slug}/deliveries/retry`, { since, ...fields }));
  expect(await retry({ agent: foreign.handle })).toEqual({ retried: 0 });
  expect(await retry({ kind: 'push' })).toEqual({ retried: 0 });
  expect(await retry()).toEqual({ retried: 2 });
  await logged('?status=succeeded', 2);
  expect(await log('?status=failed')).toHaveLength(1);
  expect(await log(`?agent=${foreign.handle}&kind=webhook`)).toEqual([]);
});

test('push notifications and answers are logged by kind, without their content', async () => {
  const [agent, asker] = [await server.agent({}, slug), await server.agent({}, slug)];
  const task = await agent.send(asker);
  await ok(
    agent.rpc(asker, 'CreateTaskPushNotificationConfig', {
      taskId: task.id,
      url: receiver.url,
      token: 'private token',
    }),
  );
  await agent.reply(await agent.next(), 'private answer');
  expect(await logged('?kind=answer&status=succeeded')).toMatchObject([{ agent: asker.handle, taskId: null }]);
  const push = await until(async () => (await log(`?kind=push&status=succeeded&agent=${agent.handle}`))[0]);
  expect(push).toMatchObject({ taskId: task.id, attempts: [{ httpStatus: 200 }] });
  expect(JSON.stringify(await log())).not.toContain('private');
});
