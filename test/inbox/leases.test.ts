import { call, failure, ok, times, until, useSharedServer } from '../support/index.js';

const server = useSharedServer();
let member;
beforeAll(async () => (member = await server.member()));

const statusOf = async (agent) => (await agent.look())[0]?.status;
const lapse = (agent) => until(async () => (await statusOf(agent)) === 'ready');
const isListening = async (agent) =>
  (await ok(server.as(member.token, 'GET', '/team?limit=200'))).items.find(({ handle }) => handle === agent.handle)
    .listening;

async function leased(fields = {}, lease = {}) {
  const agent = await server.agent(fields);
  const task = await agent.send(member);
  return { agent, task, item: await agent.next(lease) };
}

describe('leasing', () => {
  test('gives the oldest first, each to one holder, and looking leases nothing', async () => {
    const agent = await server.agent();
    for (let n = 0; n < 30; n++) await agent.send(member, String(n));
    expect((await agent.look())[0]).not.toHaveProperty('leaseToken');
    expect((await agent.lease({ max: 3 })).map((item) => item.text)).toEqual(['0', '1', '2']);
    const rest = (await times(20, () => agent.lease({ max: 2 }))).flat();
    expect([rest.length, new Set(rest.map((item) => item.id)).size]).toEqual([27, 27]);
  });

  test('a sleeping poll gets its lease in the commit that accepts, on its own terms', async () => {
    const agent = await server.agent();
    const IN_ONE_COMMIT =
      'SELECT FROM inbox_items i JOIN tasks t ON t.id = i.task_id WHERE i.id = $1 AND i.xmin = t.xmin';
    // A poll that is not asleep yet leases for itself.
    const { task, item } = await until(async () => {
      const polling = agent.next({ leaseSeconds: 4321 });
      await isListening(agent);
      const sent = { task: await agent.send(member, 'Hi \u0000 there'), item: await polling };
      return (await server.sql(IN_ONE_COMMIT, [sent.item.id])).length === 1 && sent;
    });
    const { leaseToken: _, leaseExpiresAt, ...shown } = item;
    expect({ ...shown, status: 'leased' }).toEqual((await agent.look()).at(-1));
    expect(Date.parse(leaseExpiresAt) - Date.parse(task.status.timestamp)).toBeGreaterThanOrEqual(4_321_000);
    expect([item.text, (await agent.reply(item)).state]).toEqual(['Hi \u0000 there', 'TASK_STATE_COMPLETED']);
  });

  test('sleeping polls get only their own mail, each item once, and none more than it asked for', async () => {
    const agents = [await server.agent(), await server.agent()];
    const polls = agents.map((agent) => times(4, () => agent.lease({ waitSeconds: 50, max: 1 })));
    for (const agent of agents) await until(() => isListening(agent));
    const sent = await Promise.all(agents.map((agent) => times(4, () => agent.send(member))));
    const leasedBy = (await Promise.all(polls)).map((batches) => batches.map((items) => items.map((i) => i.taskId)));
    expect(leasedBy.map((batches) => batches.sort())).toEqual(sent.map((tasks) => tasks.map(({ id }) => [id]).sort()));
  });

  test('a waiting poll shows as listening, and is woken by its own mail', async () => {
    const agent = await server.agent();
    expect(await isListening(agent)).toBe(false);
    const polling = agent.next();
    await until(() => isListening(agent));
    const parts = [{ text: 'Sum these' }, { data: { numbers: [1, 2] } }];
    const task = await agent.send(member, { parts });
    expect(await polling).toMatchObject({
      kind: 'message',
      attempt: 1,
      taskId: task.id,
      contextId: task.contextId,
      message: task.history[0],
      text: 'Sum these\n{"numbers":[1,2]}',
      history: [],
    });
  });

  test('a poll finds work whose wake-up was lost', async () => {
    const { agent, item } = await leased();
    const polling = agent.next();
    await server.sql(`UPDATE inbox_items SET state = 'ready' WHERE id = $1`, [item.id]);
    expect((await polling).id).toBe(item.id);
  });

  test('a poll that was hung up on takes nothing', async () => {
    const agent = await server.agent();
    const hangUp = new AbortController();
    const polling = call('POST', `${server.url}/api/v1/inbox/lease`, {
      token: agent.token,
      body: { waitSeconds: 50 },
      signal: hangUp.signal,
    });
    await until(() => isListening(agent));
    hangUp.abort();
    await expect(polling).rejects.toThrow();
    await agent.send(member);
    expect((await agent.next()).attempt).toBe(1);
  });

  test('a revoked token ends its open poll', async () => {
    const agent = await server.agent();
    const polling = server.as(agent.token, 'POST', '/inbox/lease', { waitSeconds: 50 });
    await until(() => isListening(agent));
    await ok(server.admin('DELETE', `/tokens/${agent.tokenId}`));
    expect(failure(await polling)).toEqual([401, 'INVALID_TOKEN']);
  });

  test('can be narrowed to cancels, past a backlog', async () => {
    const { agent, task } = await leased();
    await agent.send(member);
    await ok(agent.rpc(member, 'CancelTask', { id: task.id }));
    expect((await agent.lease({ max: 10, kinds: ['canceled'] })).map((item) => item.kind)).toEqual(['canceled']);
  });

  test("another agent's item is unknown, even with its lease token", async () => {
    const { item } = await leased();
    const other = await server.agent();
    for (const verb of ['progress', 'ack', 'release'])
      expect(failure(await other.act(verb, item))).toEqual([404, 'NOT_FOUND']);
    expect(failure(await other.act('reply', item, { text: 'mine' }))).toEqual([404, 'NOT_FOUND']);
  });
});

describe('a lease that runs out', () => {
  test("brings a dead agent's item back with a new token, and the old holder is told", async () => {
    const { agent, task, item } = await leased({}, { leaseSeconds: 1 });
    const again = await agent.next();
    expect([again.id, again.attempt, again.leaseToken === item.leaseToken]).toEqual([item.id, 2, false]);
    for (const verb of ['reply', 'progress'])
      expect(failure(await agent.act(verb, item, { text: 'old' }))).toEqual([409, 'LEASE_LOST']);
    await agent.reply(again, 'new');
    expect((await agent.task(member, task)).history.map((entry) => entry.parts[0].text)).toEqual(['hello', 'new']);
  });

  test('still takes a late reply if nobody has leased the item since', async () => {
    const { agent, item } = await leased({ leaseSeconds: 1 });
    await lapse(agent);
    expect(await agent.reply(item)).toMatchObject({ state: 'TASK_STATE_COMPLETED' });
    expect(await agent.lease()).toEqual([]);
  });

  test('is taken up again by late progress', async () => {
    const { agent, item } = await leased();
    await server.sql(`UPDATE inbox_items SET due_at = now() WHERE id = $1`, [item.id]);
    await lapse(agent);
    const { leaseExpiresAt } = await ok(agent.act('progress', item));
    expect(leaseExpiresAt > item.leaseExpiresAt).toBe(true);
    expect(await agent.lease()).toEqual([]);
  });

  test('for the last time fails the task, and the item is kept', async () => {
    const { agent, task, item } = await leased({ leaseSeconds: 1, maxAttempts: 2 });
    const last = await agent.next();
    expect((await agent.taskIn(member, task, 'FAILED')).status.message.parts[0].text).toMatch(/2 attempts/);
    expect(failure(await agent.act('reply', last, { text: 'late' }))).toEqual([409, 'TASK_FINISHED']);
    expect(await server.sql('SELECT state FROM inbox_items WHERE id = $1', [item.id])).toEqual([{ state: 'dead' }]);
  });
});

describe('answering', () => {
  test.each(['completed', 'input-required'])(
    'the same %s reply again is accepted and stores nothing',
    async (state) => {
      const { agent, task, item } = await leased();
      await times(5, () => agent.reply(item, 'once', { state, artifacts: [{ parts: [{ text: 'a' }] }] }));
      const { history, artifacts } = await agent.task(member, task);
      expect([history.length, artifacts.length]).toEqual([2, 1]);
    },
  );

  test('an ack completes the task, saying that there is no answer', async () => {
    const { agent, task, item } = await leased();
    await times(2, () => ok(agent.act('ack', item)));
    const done = await agent.taskIn(member, task, 'COMPLETED');
    expect([done.status.message.parts[0].text, done.history.length]).toEqual([
      expect.stringMatching(/without an answer/),
      1,
    ]);
  });

  test.each([
    [{}, 'text'],
    [{ text: 'a', parts: [{ text: 'a' }] }, 'text'],
    [{ parts: [{ raw: 'not base64!' }] }, 'parts[0].raw'],
    [{ text: 'a', artifacts: [{ parts: [] }] }, 'artifacts[0].parts'],
    [{ text: 'a', state: 'canceled' }, 'state'],
    [{ text: 'a', colour: 'red' }, 'colour'],
  ])('the reply %j is refused by its field, and the lease stands', async (body, field) => {
    const { agent, item } = await leased();
    const refused = await agent.act('reply', item, body);
    expect([refused.status, refused.body.error.details[0].field]).toEqual([400, field]);
    await agent.reply(item);
  });
});

describe('releasing', () => {
  const delayOf = async (item) =>
    (
      await server.sql('SELECT extract(epoch FROM due_at - now())::float AS seconds FROM inbox_items WHERE id = $1', [
        item.id,
      ])
    )[0].seconds;

  test('uses an attempt and backs off from 30 s to an hour', async () => {
    const { agent, item } = await leased({ maxAttempts: 100 });
    for (const [attempt, seconds] of [
      [1, 30],
      [3, 120],
      [40, 3600],
    ]) {
      await server.sql(`UPDATE inbox_items SET attempt = $2, state = 'leased', lease_token = $3 WHERE id = $1`, [
        item.id,
        attempt,
        item.leaseToken,
      ]);
      await ok(agent.act('release', item));
      const left = await delayOf(item);
      expect([left > seconds - 20 && left <= seconds + 0.001, await agent.lease()]).toEqual([true, []]);
    }
  });

  test('with a delay brings the item back after it, and on the last attempt fails the task', async () => {
    const { agent, task, item } = await leased({ maxAttempts: 2 });
    await ok(agent.act('release', item, { delaySeconds: 1 }));
    expect(failure(await agent.act('reply', item, { text: 'after all' }))).toEqual([409, 'LEASE_LOST']);
    await ok(agent.act('release', await agent.next()));
    expect((await agent.task(member, task)).status.state).toBe('TASK_STATE_FAILED');
  });

  test('unstarted costs no attempt and no delay', async () => {
    const { agent, item } = await leased({ maxAttempts: 1 });
    await ok(agent.act('release', item, { unstarted: true }));
    expect(await agent.lease()).toMatchObject([{ id: item.id, attempt: 1 }]);
  });
});

describe("one task's messages", () => {
  test.each(['completed', 'input-required', 'failed'])(
    'are leased one at a time, and a %s reply waits for the later one',
    async (state) => {
      const { agent, task, item } = await leased();
      await agent.send(member, 'and another thing', { taskId: task.id });
      expect(await agent.lease({ max: 10 })).toEqual([]);
      expect(await agent.reply(item, 'first', { state })).toMatchObject({ state: 'TASK_STATE_SUBMITTED' });

      const second = await agent.next();
      expect(second.history.map((entry) => entry.parts[0].text)).toEqual(['hello', 'first']);
      await agent.reply(second, 'second');
      const done = await agent.taskIn(member, task, 'COMPLETED');
      expect(done.history.map((entry) => entry.parts[0].text)).toEqual([
        'hello',
        'and another thing',
        'first',
        'second',
      ]);
    },
  );

  test('end with the last answer when the later one is only acked', async () => {
    const { agent, task, item } = await leased();
    await agent.send(member, 'thanks in advance', { taskId: task.id });
    await agent.reply(item, 'the answer');
    await ok(agent.act('ack', await agent.next()));
    const { status, artifacts, history } = await agent.taskIn(member, task, 'COMPLETED');
    expect([status.message, artifacts[0].parts]).toEqual([history[2], [{ text: 'the answer' }]]);
  });
});

describe('several replies in one call', () => {
  const entry = ({ id, leaseToken }, fields) => ({ id, leaseToken, ...fields });
  const replies = (agent, entries) => server.as(agent.token, 'POST', '/inbox/replies', { replies: entries });

  test('are each taken or refused as a call of their own would be, and can be sent again', async () => {
    const [agent, other] = [await server.agent(), await leased()];
    const tasks = [];
    for (let n = 0; n < 5; n++) tasks.push(await agent.send(member));
    const [answered, asked, canceled, stale, empty] = await agent.lease({ max: 5 });
    await ok(agent.rpc(member, 'CancelTask', { id: canceled.taskId }));
    const entries = [
      entry(answered, { text: 'Four' }),
      entry(asked, { parts: [{ text: 'Which?' }], state: 'input-required' }),
      entry(canceled, { text: 'Late' }),
      entry(stale, { text: 'Stale', leaseToken: answered.leaseToken }),
      entry(empty, {}),
      entry(other.item, { text: "Another agent's" }),
      entry(answered, { id: 'no ID', text: 'Nowhere' }),
      entry(answered, { text: 'Five' }),
    ];
    const { results } = await ok(replies(agent, entries));
    expect(results.map(({ status, receipt, error }) => [status, receipt ?? error.code])).toEqual([
      [200, { taskId: tasks[0].id, state: 'TASK_STATE_COMPLETED' }],
      [200, { taskId: tasks[1].id, state: 'TASK_STATE_INPUT_REQUIRED' }],
      [409, 'TASK_FINISHED'],
      [409, 'LEASE_LOST'],
      [400, 'INVALID_REQUEST'],
      [404, 'NOT_FOUND'],
      [404, 'NOT_FOUND'],
      [409, 'TASK_FINISHED'],
    ]);
    expect(await ok(replies(agent, entries))).toEqual({ results });
    expect(await agent.reply(answered, 'Four')).toEqual(results[0].receipt);
    const textsOf = async (of, task) => (await of.task(member, task)).history.map(({ parts }) => parts[0].text);
    expect(await textsOf(agent, tasks[0])).toEqual(['hello', 'Four']);
    expect(await textsOf(other.agent, other.task)).toEqual(['hello']);
  });

  test('say when to try again while the agent is paused', async () => {
    const { agent, item } = await leased();
    await agent.set({ paused: true });
    const alone = await agent.act('reply', item, { text: 'Four' });
    expect((await ok(replies(agent, [entry(item, { text: 'Four' })]))).results).toEqual([
      { status: 503, error: alone.body.error, retryAfterSeconds: Number(alone.headers.get('retry-after')) },
    ]);
  });

  test('are all refused, with the field named, if one is malformed or there are over 100', async () => {
    const { agent, task, item } = await leased();
    const good = entry(item, { text: 'Four' });
    const refusals = [
      await replies(agent, [good, { ...good, txet: 'Four' }]),
      await replies(agent, Array(101).fill(good)),
    ];
    expect(refusals.map(({ status, body }) => [status, body.error.message])).toEqual([
      [400, 'replies[1].txet is not a known field.'],
      [400, 'replies must have at most 100 entries, and has 101.'],
    ]);
    expect((await agent.task(member, task)).status.state).toBe('TASK_STATE_SUBMITTED');
  });
});
