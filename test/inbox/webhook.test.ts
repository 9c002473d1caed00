import { Webhook } from 'standardwebhooks';
import { ok, startReceiver, until, useServer } from '../support/index.js';

const server = useServer({ env: { RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32' } });
let member;
let receiver;
beforeAll(async () => (member = await server.member()));
beforeEach(async () => (receiver = await startReceiver()));
afterEach(() => receiver.close());

const hooked = (fields = {}) => server.agent({ webhookUrl: `${receiver.url}/wake`, ...fields });
const attemptsOf = (agent) =>
  server.sql(
    `SELECT a.result, a.http_status, a.detail, d.status FROM delivery_attempts a JOIN deliveries d ON d.id = a.delivery_id
     WHERE d.agent_id = $1 ORDER BY d.position, a.number`,
    [agent.id],
  );
const firstAttempt = (agent) => until(async () => (await attemptsOf(agent))[0]);

test('a wake-up is signed, carries IDs and no text, and its secret is shown once and stored encrypted', async () => {
  const agent = await hooked();
  const task = await agent.send(member, 'confidential');
  const { text, headers, path } = await receiver.request(1);
  const event = new Webhook(agent.webhookSecret).verify(text, headers);
  const item = await agent.next();
  expect([path, event.type]).toEqual(['/wake', 'inbox.ready']);
  expect(event.data).toEqual({
    agentId: agent.id,
    handle: agent.handle,
    itemId: item.id,
    taskId: task.id,
    kind: 'message',
  });
  expect(text).not.toContain('confidential');

  const elsewhere = [
    await agent.set({ name: 'Renamed' }),
    await server.sql('TABLE agents'),
    await server.sql('TABLE audit_entries'),
  ];
  expect(JSON.stringify(elsewhere)).not.toContain(agent.webhookSecret.slice(6));
});

test('a Retry-After that is a date puts the next attempt off until then', async () => {
  const asked = new Date(Date.now() + 1_800_000).toUTCString();
  receiver.answer = (_request, response) => response.writeHead(503, { 'retry-after': asked }).end();
  const agent = await hooked();
  await agent.send(member);
  await firstAttempt(agent);
  const [next] = await server.sql('SELECT next_attempt_at AS at FROM deliveries WHERE agent_id = $1', [agent.id]);
  expect(Math.abs(next.at - Date.parse(asked))).toBeLessThan(60_000);
});

test('the agent is woken for an item that is released, lapsed, next in order or resumed', async () => {
  const agent = await hooked();
  const task = await agent.send(member);
  await receiver.request(1);
  await ok(agent.act('release', await agent.next(), { delaySeconds: 0 }));
  await receiver.request(2);
  await agent.next({ leaseSeconds: 1 });
  await receiver.request(3);
  const item = await agent.next();
  await agent.send(member, 'more', { taskId: task.id });
  await agent.reply(item);
  await receiver.request(4);
  await agent.set({ paused: true });
  await agent.set({ paused: false });
  expect(JSON.parse((await receiver.request(5)).text).data.itemId).toBe((await agent.next()).id);
});

test('a failed wake-up is retried under the same ID, across a crash', async () => {
  receiver.answer = (_request, response) => response.writeHead(500).end();
  const agent = await hooked();
  await agent.send(member);
  expect(await firstAttempt(agent)).toMatchObject({ result: 'failed', http_status: 500, status: 'pending' });
  await server.stop('SIGKILL');
  const failed = receiver.requests.length;
  receiver.answer = (_request, response) => response.writeHead(204).end();
  await server.start();
  expect((await receiver.request(failed + 1)).headers['webhook-id']).toBe(receiver.requests[0].headers['webhook-id']);
  await until(async () => (await attemptsOf(agent)).at(-1).status === 'succeeded');
});

test('retries go on for over a day, then the delivery fails', async () => {
  receiver.answer = (_request, response) => response.writeHead(503).end();
  const agent = await hooked();
  await agent.send(member);
  let seconds = 0;
  for (let seen = 0; ;) {
    const delivery = await until(async () => {
      const [row] = await server.sql(
        `SELECT attempts, status, extract(epoch FROM next_attempt_at - now())::float AS wait FROM deliveries WHERE agent_id = $1`,
        [agent.id],
      );
      return row.attempts > seen && row;
    });
    if (delivery.status === 'failed') break;
    if (seen === 0) expect(delivery.wait).toBeLessThan(30);
    seen = delivery.attempts;
    seconds += delivery.wait;
    await server.sql(`UPDATE deliveries SET enqueue_at = now() WHERE agent_id = $1 RETURNING signal('outbox', '')`, [
      agent.id,
    ]);
  }
  expect(seconds).toBeGreaterThan(86_400);
});

test('a redirect is a failure, and is not followed', async () => {
  receiver.answer = (_request, response) => response.writeHead(307, { location: `${receiver.url}/elsewhere` }).end();
  const agent = await hooked();
  await agent.send(member);
  expect(await firstAttempt(agent)).toMatchObject({ result: 'failed', http_status: 307 });
  expect(receiver.requests.map((request) => request.path)).not.toContain('/elsewhere');
  await agent.set({ webhookUrl: null });
});

test('410 switches the webhook off, and the message still waits', async () => {
  receiver.answer = (_request, response) => response.writeHead(410).end();
  const agent = await hooked();
  await agent.send(member);
  await until(async () => (await ok(server.admin('GET', `/agents/${agent.handle}`))).webhookUrl === null);
  expect(await agent.lease()).toHaveLength(1);
});

test('by default a private address is refused when connecting, by number or by name, and the log says what to set', async () => {
  await server.crashAndRestart({ env: { RESTANTE_OUTBOUND_ALLOW: '' } });
  for (const webhookUrl of [receiver.url, receiver.url.replace('127.0.0.1', 'localhost')]) {
    const agent = await hooked({ webhookUrl });
    await agent.send(member);
    expect((await firstAttempt(agent)).detail).toMatch(/add \S+ to RESTANTE_OUTBOUND_ALLOW/);
  }
  expect(receiver.requests).toEqual([]);
});
