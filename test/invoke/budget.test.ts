import pg from 'pg';
import { describeOnPostgres, ok, tally, times, until, useServer } from '../support/index.js';
import { LOCAL_SERVICES, useServices } from '../support/model.js';
import { age, exchange, invocable, overA2a, overRest } from './support.js';

const server = useServer(LOCAL_SERVICES);
const services = useServices();
const either = (index) => (index % 2 ? overA2a : overRest);

async function hostedTeam(moderation, answer?) {
  const model = await services.model(answer);
  const team = await invocable(server, { hosted: model.settings });
  await team.set({ moderation });
  return { ...team, model };
}

function exactUnderLoad(processes) {
  const anyProcess = (index) => processes()[(index >> 1) % processes().length];

  describe.each([
    ['without moderation', null],
    ['with moderation', { blockedTerms: ['nightjar'] }],
  ])('%s', (_, moderation) => {
    test('50 invokes at once against a budget of 10 reach the agent 10 times', async () => {
      const { agent, model, key: newKey } = await hostedTeam(moderation);
      const key = await newKey({ dailyBudget: 10 });
      const results = await times(50, (index) => either(index)(anyProcess(index), key, agent));
      expect(tally(results.map((result) => result.reason ?? result.answer))).toEqual({
        'Hello from the model.': 10,
        DAILY_BUDGET_EXCEEDED: 40,
      });
      const [{ count }] = await server.sql('SELECT count(*)::int FROM tasks WHERE agent_id = $1', [agent.id]);
      expect([model.calls.length, count, await key.used()]).toEqual([10, 10, 10]);
    });

    test('20 copies at once cost one unit and one model call, and share one answer', async () => {
      const { agent, model, key: newKey } = await hostedTeam(moderation, (call, nth) => call.say(`Answer ${nth}`));
      const key = await newKey({ dailyBudget: 1, continuity: 'key' });
      const results = await times(20, (index) => either(index)(anyProcess(index), key, agent, 'hi', { id: 'one' }));
      expect(tally(results.map(({ answer, id }) => `${answer} ${id}`))).toEqual({ [`Answer 1 ${results[0].id}`]: 20 });
      expect([model.calls.length, await key.used(), (await key.memory()).length]).toEqual([1, 1, 1]);
    });
  });

  test('the rate is exact', async () => {
    const { agent, key: newKey } = await invocable(server);
    const key = await newKey({ ratePerMinute: 7, dailyBudget: 0 });
    const results = await times(30, (index) => either(index)(anyProcess(index), key, agent));
    expect(tally(results.map((result) => result.reason))).toEqual({
      DAILY_BUDGET_EXCEEDED: 7,
      RATE_LIMIT_EXCEEDED: 23,
    });
  });
}

describe('on one process', () => exactUnderLoad(() => [server]));

describeOnPostgres('on two processes', () => {
  let sibling;
  beforeAll(async () => (sibling = await server.sibling()));
  afterAll(() => sibling.stop());
  exactUnderLoad(() => [server, sibling]);
});

test('1,000 invokes at once on one key are all answered', async () => {
  const { agent, key: newKey } = await invocable(server);
  const key = await newKey({ dailyBudget: 1000 });
  const calls = times(1000, (index) => either(index)(server, key, agent));
  let ended = false;
  void calls.finally(() => (ended = true));
  while (!ended) await Promise.all((await agent.lease({ max: 100, waitSeconds: 1 })).map((item) => agent.reply(item)));
  expect(tally((await calls).map((result) => result.reason ?? result.answer))).toEqual({ done: 1000 });
  expect(await key.used()).toBe(1000);
}, 300_000);

describeOnPostgres('invokes that wait for their key', () => {
  test.each([
    ['its rate', 'SELECT pg_advisory_xact_lock(hashtextextended($1, 0))'],
    ['its budget', 'SELECT FROM api_keys WHERE id = $1 FOR UPDATE'],
  ])('behind a lock on %s hold up no other workspace', async (_, lock) => {
    const [busy, other] = [await hostedTeam(null), await hostedTeam(null)];
    const [busyKey, otherKey] = [await busy.key(), await other.key()];
    const holder = new pg.Client(server.storage.connection);
    await holder.connect();
    await holder.query('BEGIN');
    await holder.query(lock, [busyKey.id]);
    const calls = times(40, () => overRest(server, busyKey, busy.agent));
    try {
      const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
      await until(async () => (await server.sql(waiting)).length > 0);
      for (let nth = 0; nth < 3; nth++) expect((await overRest(server, otherKey, other.agent)).status).toBe(200);
    } finally {
      await holder.end();
    }
    expect(tally((await calls).map((result) => result.status))).toEqual({ 200: 40 });
  });
});

test('a caller who hangs up and retries gets the same answer, during the work and after it', async () => {
  const { agent, model, key: newKey } = await hostedTeam(null, null);
  const key = await newKey({ continuity: 'key' });
  for (const [id, retriesEarly] of [
    ['a', true],
    ['b', false],
  ]) {
    const hangUp = new AbortController();
    const abandoned = overA2a(server, key, agent, 'hi', { id, signal: hangUp.signal }).catch(() => 'hung up');
    const call = await until(() => model.calls.pop());
    hangUp.abort();
    expect(await abandoned).toBe('hung up');
    const early = retriesEarly && overRest(server, key, agent, 'hi', { id });
    call.say(`Answer ${id}`);
    await until(async () => (await key.memory())[0]?.answer === `Answer ${id}`);
    expect((await (early || overRest(server, key, agent, 'hi', { id }))).answer).toBe(`Answer ${id}`);
  }
  expect([model.calls, await key.used()]).toEqual([[], 2]);
});

test('an ID holds its text for 24 hours, at one agent', async () => {
  const { agent, slug, key: newKey } = await invocable(server);
  const key = await newKey();
  await exchange(agent, overA2a(server, key, agent, 'first', { id: 'm' }));
  expect(await overA2a(server, key, agent, 'second', { id: 'm' })).toMatchObject({ status: 200, code: -32602 });
  expect(await overRest(server, key, agent, 'second', { id: 'm' })).toMatchObject({
    status: 400,
    reason: 'MESSAGE_ID_REUSED',
  });
  const other = await server.agent({ invocable: true }, slug);
  expect((await exchange(other, overA2a(server, key, other, 'first', { id: 'm' }), 'other')).answer).toBe('other');
  await age(server, agent, '23 hours 59 minutes');
  expect((await overA2a(server, key, agent, 'first', { id: 'm' })).answer).toBe('done');
  await age(server, agent, '1 minute');
  expect((await exchange(agent, overA2a(server, key, agent, 'second', { id: 'm' }), 'anew')).answer).toBe('anew');
});

test('a crash resets no budget, rate or repeat, and loses no call under way', async () => {
  const { agent, key: newKey } = await invocable(server);
  const [key, slow] = [await newKey({ dailyBudget: 2 }), await newKey({ ratePerMinute: 1, dailyBudget: 0 })];
  await exchange(agent, overA2a(server, key, agent, 'hi', { id: 'done' }), 'before');
  const cutOff = overA2a(server, key, agent, 'hi', { id: 'open' }).catch(() => 'cut off');
  const item = await agent.next();
  await overRest(server, slow, agent);
  // However long the restart takes, that request stays within its minute.
  await server.sql(`UPDATE admissions SET created_at = now() + interval '5 minutes' WHERE agent_id = $1`, [slow.id]);
  await server.crashAndRestart();
  expect(await cutOff).toBe('cut off');
  await ok(agent.act('reply', item, { text: 'after' }));
  const results = await Promise.all([
    ...['done', 'open', 'new'].map((id) => overRest(server, key, agent, 'hi', { id })),
    overRest(server, slow, agent),
  ]);
  expect(results.map((result) => result.answer ?? result.reason)).toEqual([
    'before',
    'after',
    'DAILY_BUDGET_EXCEEDED',
    'RATE_LIMIT_EXCEEDED',
  ]);
});

test('a call whose process died during moderation is refunded', async () => {
  const service = await services.moderator();
  service.fault = () => undefined;
  const { agent, key: newKey, set } = await invocable(server);
  await set({ moderation: { endpoint: service.settings } });
  const key = await newKey();
  const cutOff = overA2a(server, key, agent).catch(() => undefined);
  await until(() => service.requests.length === 1);
  await server.crashAndRestart();
  await cutOff;
  await age(server, agent, '50 seconds');
  await until(async () => (await key.used()) === 0);
  expect(await agent.look()).toEqual([]);
});
