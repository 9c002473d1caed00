import { sendStreaming } from '../streaming/support.js';
import {
  call,
  describeOnPostgres,
  message,
  ok,
  POSTGRES_URL,
  runSql,
  times,
  until,
  useServer,
} from '../support/index.js';
import { logLines, scrape } from './support.js';

const METRICS_TOKEN = 'm'.repeat(32);
// Without workers, deliveries stay pending until the last tests.
const server = useServer({ role: 'api', env: { RESTANTE_METRICS_TOKEN: METRICS_TOKEN } });
let member;
beforeAll(async () => (member = await server.member()));

const idOf = (response) => response.headers.get('x-request-id');
const lineOf = (response) => until(() => logLines(server).find((line) => line.requestId === idOf(response)));

describe('metrics', () => {
  test("take their own token or the administrator's, and that token opens nothing else", async () => {
    const status = async (token) => (await call('GET', `${server.url}/metrics`, { token })).status;
    const owner = await server.member('owner');
    const tokens = [undefined, 'wrong', owner.token, METRICS_TOKEN, server.adminToken];
    expect(await Promise.all(tokens.map(status))).toEqual([401, 401, 403, 200, 200]);
    expect((await server.as(METRICS_TOKEN, 'GET', '/workspaces')).status).toBe(401);
  });

  test('count messages, refusals and answers, and show what waits', async () => {
    const [agent, caller] = [await server.agent({ whoCanWrite: 'anyone', hourlyLimit: 1 }), await server.agent()];
    await agent.send(caller);
    await agent.reply(await agent.next());
    await agent.send(member);
    await agent.reply(await agent.next());
    await times(3, () => agent.send(member));
    const anonymous = await agent.send(undefined, 'private-words');
    await times(2, () => agent.trySend(undefined));
    await caller.trySend(undefined);
    await agent.next();
    await server.sql(`UPDATE inbox_items SET created_at = now() - interval '1 hour' WHERE state = 'ready'`);
    await server.sql(`UPDATE deliveries SET enqueue_at = now() - interval '5 minutes'`);

    const metrics = Object.fromEntries(await scrape(server, METRICS_TOKEN));
    const inbox = (state) => `{workspace="main",agent="${agent.handle}",state="${state}"}`;
    expect(metrics).toMatchObject({
      'restante_messages_accepted_total{trust="team"}': 5,
      'restante_messages_accepted_total{trust="outside"}': 1,
      'restante_messages_refused_total{reason="HOURLY_LIMIT"}': 2,
      'restante_messages_refused_total{reason="CALLER_NOT_ALLOWED"}': 1,
      'restante_request_errors_total{route="/a/:handle",reason="HOURLY_LIMIT"}': 2,
      'restante_tasks_finished_total{state="TASK_STATE_COMPLETED"}': 1,
      restante_time_to_answer_seconds_count: 1,
      [`restante_inbox_items${inbox('ready')}`]: 3,
      [`restante_inbox_items${inbox('leased')}`]: 1,
      'restante_deliveries_pending{kind="answer"}': 1,
      restante_database_up: 1,
    });
    expect(metrics[`restante_inbox_oldest_item_seconds${inbox('ready')}`]).toBeGreaterThanOrEqual(3599);
    expect(metrics.restante_worker_lag_seconds).toBeGreaterThanOrEqual(299);
    expect(Object.keys(metrics).join()).not.toMatch(new RegExp(`private-words|${anonymous.id}`));
  });

  test('show what a person has taken over', async () => {
    const agent = await server.agent();
    const task = await agent.send(member);
    await ok(server.admin('POST', `/agents/${agent.handle}/tasks/${task.id}/take-over`));
    const labels = `{workspace="main",agent="${agent.handle}",state="held"}`;
    const metrics = await scrape(server);
    expect(metrics.get(`restante_inbox_items${labels}`)).toBe(1);
    expect(metrics.has(`restante_inbox_oldest_item_seconds${labels}`)).toBe(true);
  });

  test('have no series for what a stranger makes up', async () => {
    const ask = (name) => Promise.all([call('GET', `${server.url}/${name}`), call('POST', `${server.url}/a/${name}`)]);
    await times(5, (index) => ask(`made-up-${index}`));
    expect([...(await scrape(server)).keys()].join()).not.toContain('made-up');
  });
});

describe('the log', () => {
  test('has a refusal under the ID of its response, by route and never by URL', async () => {
    const response = await until(async () => {
      const refused = await server.as(member.token, 'GET', '/agents/private-name?key=private-query');
      // The cap on refusals may hide one, so a change that is always logged marks the place.
      await lineOf(await server.admin('PATCH', '/workspaces/main', {}));
      return server.output.includes(idOf(refused)) && refused;
    });
    expect(await lineOf(response)).toMatchObject({
      level: 'info',
      msg: 'Request refused',
      method: 'GET',
      route: '/api/v1/agents/:handle',
      status: response.status,
      reason: response.body.error.code,
    });
    expect(server.output).not.toMatch(/private-|made-up/);
  });

  test('has changes of settings, and no line for a message that goes well', async () => {
    const agent = await server.agent();
    const quiet = [await agent.trySend(member), await agent.act('reply', await agent.next(), { text: 'done' })];
    const change = await server.admin('PATCH', `/agents/${agent.handle}`, { paused: true });
    expect(await lineOf(change)).toMatchObject({ msg: 'Request', route: '/api/v1/agents/:handle', status: 200 });
    for (const response of quiet) {
      expect(idOf(response)).toHaveLength(36);
      expect(server.output).not.toContain(idOf(response));
    }
  });

  test("takes no caller's word for a request's ID", async () => {
    expect(idOf(await call('GET', `${server.url}/healthz`, { headers: { 'x-request-id': 'mine' } }))).not.toBe('mine');
  });

  test('keeps a flood of refusals to a few lines a second, and counts the rest', async () => {
    const from = logLines(server).length;
    const lines = () => logLines(server).slice(from);
    let sent = 0;
    await until(async () => {
      await times(100, () => call('GET', `${server.url}/nowhere`));
      sent += 100;
      await lineOf(await server.admin('PATCH', '/workspaces/main', {}));
      return lines().some((line) => line.refusalsNotLogged);
    });
    const logged = lines().filter((line) => line.msg === 'Request refused').length;
    expect(logged + lines().reduce((sum, line) => sum + (line.refusalsNotLogged ?? 0), 0)).toBe(sent);
  });
});

test('a worker has metrics too, and its work shows in them', async () => {
  await server.stop();
  await server.start({ role: 'worker' });
  await until(async () => (await scrape(server)).get('restante_deliveries_recent{kind="answer",status="succeeded"}'));
  const metrics = await scrape(server);
  expect(metrics.get('restante_time_to_answer_seconds_count')).toBe(1);
  expect(metrics.get('restante_worker_lag_seconds')).toBe(0);
  expect(metrics.has('restante_deliveries_pending{kind="answer"}')).toBe(false);
});

test('an answer that its calling agent has read lands in its inbox, and is no backlog there', async () => {
  await server.stop();
  await server.start({ role: 'all' });
  const [helper, asker] = [await server.agent(), await server.agent()];
  await helper.lease();
  const waited = helper.rpc(asker, 'SendMessage', { message: message(), configuration: {} });
  await helper.reply(await helper.next(), 'waited for');
  await ok(waited);
  const streamed = await sendStreaming(helper, asker);
  await helper.reply(await helper.next(), 'Which one?', { state: 'input-required' });
  await streamed.ended();
  const polled = await helper.send(asker);
  await helper.reply(await helper.next(), 'polled');
  await helper.taskIn(asker, polled, 'COMPLETED');
  await until(async () => (await asker.look()).length === 3);

  const backlog = async () =>
    (await scrape(server)).get(`restante_inbox_items{workspace="main",agent="${asker.handle}",state="ready"}`);
  expect(await backlog()).toBeUndefined();
  await helper.send(asker);
  await helper.reply(await helper.next(), 'unread');
  await until(async () => (await asker.look()).length === 4);
  expect(await backlog()).toBe(1);
  expect(await ok(server.admin('GET', `/agents/${asker.handle}/status`))).toMatchObject({ waiting: 0 });
  expect(await asker.lease({ max: 10 })).toHaveLength(4);
});

describeOnPostgres('while the database is away', () => {
  test('a scrape still gives the counters, and says so', async () => {
    const name = new URL(server.env.DATABASE_URL).pathname.slice(1);
    await server.stop();
    await server.start({ role: 'api' });
    await runSql(POSTGRES_URL, `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
    await runSql(POSTGRES_URL, 'SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1', [
      name,
    ]);
    const metrics = await scrape(server);
    expect(metrics.get('restante_database_up')).toBe(0);
    expect(metrics.get('restante_messages_accepted_total{trust="team"}')).toBe(0);
  });
});
