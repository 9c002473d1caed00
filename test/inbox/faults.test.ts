import { invocable, overRest } from '../invoke/support.js';
import { moderated } from '../moderation/support.js';
import { call, failure, message, ok, times, until, useSharedServer } from '../support/index.js';

const server = useSharedServer();
let member;
beforeAll(async () => (member = await server.member()));

const fail = (agent, item, fault, more?) => ok(agent.act('fail', item, { fault, ...more }));
const statusOf = (agent) => ok(server.admin('GET', `/agents/${agent.handle}/status`));
const deadItems = async (agent) => (await ok(server.admin('GET', `/agents/${agent.handle}/dead-items`))).items;
const states = async (agent) => (await agent.look()).map(({ text, status }) => `${text} ${status}`);
const endRest = (agent) => server.sql('UPDATE agent_health SET rest_ends_at = now() WHERE agent_id = $1', [agent.id]);

async function restSeconds(agent) {
  const sql =
    'SELECT extract(epoch FROM rest_ends_at - failed_at)::integer AS rest FROM agent_health WHERE agent_id = $1';
  return (await server.sql(sql, [agent.id]))[0].rest;
}

/** An agent that has failed on each of these messages, and whose rest will not end by itself during the test. */
async function failing(fault, texts = ['a'], fields = {}) {
  const agent = await server.agent(fields);
  const tasks = [];
  for (const text of texts) {
    tasks.push(await agent.send(member, text));
    await fail(agent, await agent.next(), fault, { retryAfterSeconds: 3600 });
  }
  return { agent, tasks };
}

test.each([
  ['answerer', 300],
  ['unclear', 6 * 3600],
])('%s: each rest is twice the last, up to %i s, and no try costs an attempt', async (fault, longest) => {
  const agent = await server.agent({ maxAttempts: 1 });
  const task = await agent.send(member);
  const rests = [];
  for (let round = 0; round < 15; round++) {
    const item = await agent.next();
    expect(item.attempt).toBe(1);
    await fail(agent, item, fault);
    rests.push(await restSeconds(agent));
    await endRest(agent);
  }
  expect(rests).toEqual(rests.map((_, round) => Math.min(5 * 2 ** round, longest)));
  expect(await server.sql('SELECT seq FROM task_events WHERE task_id = $1', [task.id])).toHaveLength(2);
  await agent.reply(await agent.next());
  await agent.taskIn(member, task, 'COMPLETED');
});

test('a 503 from a service that is coming back does not begin a rest of hours', async () => {
  const agent = await server.agent();
  await agent.send(member);
  for (const fault of [...Array(10).fill('answerer'), 'unclear']) {
    await endRest(agent);
    await fail(agent, await agent.next(), fault);
  }
  expect(await restSeconds(agent)).toBe(640);
});

test('after a rest one item is tried at a time, in turn, and a success brings back all', async () => {
  const { agent } = await failing('answerer', ['a', 'b', 'c']);
  await endRest(agent);
  const first = await agent.next({ max: 10 });
  expect(await agent.lease({ waitSeconds: 2 })).toEqual([]);
  await fail(agent, first, 'answerer', { retryAfterSeconds: 3600 });
  await endRest(agent);
  const second = await agent.next();
  expect([first.text, second.text]).toEqual(['a', 'b']);
  await agent.reply(second);
  await until(async () => (await states(agent)).join() === 'a ready,c ready');
  expect((await statusOf(agent)).failing).toBeNull();
});

test('the next try is now while an item is offered again, and never for a silent one', async () => {
  const { agent } = await failing('silent');
  expect((await statusOf(agent)).failing.nextTryAt).toBeNull();
  await ok(server.admin('POST', `/agents/${agent.handle}/retry`));
  expect(Date.parse((await statusOf(agent)).failing.nextTryAt)).toBeLessThanOrEqual(Date.now());
});

test("an untried message is tried at once, the team's first, and those that failed last", async () => {
  const { agent } = await failing('unclear', ['failed'], { whoCanWrite: 'anyone' });
  await ok(server.admin('POST', `/agents/${agent.handle}/retry`));
  await agent.send(undefined, 'outside');
  await agent.send(member, 'team');
  const order = [await agent.next(), await agent.next(), await agent.next()];
  expect(order.map((item) => item.text)).toEqual(['team', 'outside', 'failed']);
});

test('messages that have failed stay behind untried ones after a success too', async () => {
  const { agent } = await failing('unclear', ['failed']);
  for (const text of ['first', 'second']) await agent.send(member, text);
  await agent.reply(await agent.next());
  await until(async () => (await states(agent)).join() === 'failed ready,second ready');
  expect((await agent.next()).text).toBe('second');
});

test.each([
  ['unclear', 'FAILED'],
  ['answerer', 'SUBMITTED'],
])('%s while other messages succeed ends as %s', async (fault, state) => {
  const { agent, tasks } = await failing(fault, ['bad'], { maxAttempts: 2 });
  const attempts = [];
  for (let round = 0; round < 2; round++) {
    await agent.send(member, 'good');
    await agent.reply(await agent.next());
    const item = await agent.next();
    attempts.push(item.attempt);
    await fail(agent, item, fault, { retryAfterSeconds: 3600 });
  }
  expect(attempts).toEqual(fault === 'unclear' ? [1, 2] : [1, 1]);
  expect((await agent.task(member, tasks[0])).status.state).toBe(`TASK_STATE_${state}`);
});

test.each([
  ["a person's retry", (agent) => server.admin('POST', `/agents/${agent.handle}/retry`), true],
  ['a new listener', (agent) => server.as(agent.token, 'POST', '/inbox/retry'), true],
  ['a changed setting', (agent) => server.admin('PATCH', `/agents/${agent.handle}`, { name: 'Mended' }), false],
  ['a success', async (agent) => (await agent.send(member), agent.act('ack', await agent.next())), false],
])('%s ends a rest', async (_, mend, alsoOfSilent) => {
  const { agent } = await failing('silent', ['silent']);
  await agent.send(member, 'broken');
  await fail(agent, await agent.next(), 'answerer', { retryAfterSeconds: 3600 });
  await ok(mend(agent));
  await until(async () => (await states(agent)).includes('broken ready'));
  expect((await states(agent))[0]).toBe(alsoOfSilent ? 'silent ready' : 'silent resting');
});

test('the caller is told that the agent is in trouble, and only operators are told why', async () => {
  const agent = await server.agent();
  const task = await agent.send(member);
  const item = await agent.next();
  expect((await statusOf(agent)).busySince).toEqual(expect.any(String));
  await ok(agent.act('progress', item, { text: 'Nearly' }));
  await fail(agent, item, 'answerer', { reason: ' http_401', detail: `Bad key ${agent.token}` });

  const seen = await agent.task(member, task);
  expect(seen.status).toMatchObject({
    state: 'TASK_STATE_SUBMITTED',
    message: { metadata: { reason: 'AGENT_IN_TROUBLE' } },
  });
  expect(seen.status.message.parts[0].text).toMatch(new RegExp(`in trouble.*kept, as task ${task.id}`));
  expect(JSON.stringify(seen)).not.toMatch(/Bad key|HTTP_401/);
  expect(await statusOf(agent)).toMatchObject({
    busySince: null,
    waiting: 1,
    failing: { fault: 'answerer', reason: 'HTTP_401', detail: 'Bad key [token removed]' },
  });
  const teammate = (await ok(server.as(member.token, 'GET', '/team?limit=200'))).items.find(
    ({ handle }) => handle === agent.handle,
  );
  expect([teammate.failing.reason, teammate.failing.detail]).toEqual(['HTTP_401', undefined]);
  const { text } = await call('GET', `${server.url}/metrics`, { token: server.adminToken });
  expect(text).toContain(
    `agent_failing_seconds{workspace="main",agent="${agent.handle}",fault="answerer",reason="HTTP_401"}`,
  );
});

test('after five days of failing a task fails for good, and is kept for the operator', async () => {
  const { agent, tasks } = await failing('answerer', ['resting', 'tried']);
  const age = (task, interval) =>
    server.sql(
      'UPDATE inbox_items SET gives_up_at = gives_up_at - $2::interval, due_at = due_at - $2::interval WHERE task_id = $1',
      [task.id, interval],
    );
  await age(tasks[1], '119 hours');
  await age(tasks[0], '120 hours');
  expect((await agent.taskIn(member, tasks[0], 'FAILED')).status.message.parts[0].text).toContain('for 5 days');

  await endRest(agent);
  const item = await agent.next();
  await server.sql(`UPDATE inbox_items SET gives_up_at = gives_up_at - interval '1 hour' WHERE id = $1`, [item.id]);
  await fail(agent, item, 'answerer');
  await agent.taskIn(member, tasks[1], 'FAILED');
  expect(await deadItems(agent)).toHaveLength(2);
});

test('a message that is at fault fails alone, in words that are moderated, and can be sent again', async () => {
  const { agent } = await moderated(server, { blockedTerms: ['nightjar'] });
  const task = await agent.send(undefined);
  await fail(agent, await agent.next(), 'message', { text: 'Too long.', state: 'rejected', detail: 'HTTP 400' });
  expect((await agent.taskIn(undefined, task, 'REJECTED')).status.message.parts).toEqual([{ text: 'Too long.' }]);
  expect((await statusOf(agent)).failing).toBeNull();
  const [dead] = await deadItems(agent);
  expect(dead.problem).toBe('HTTP 400');

  await ok(server.admin('POST', `/agents/${agent.handle}/dead-items/${dead.id}/resend`));
  const again = await agent.next();
  expect(failure(await agent.act('fail', again, { fault: 'unclear', text: 'Why' }))).toEqual([400, 'INVALID_REQUEST']);
  expect(failure(await agent.act('fail', again, { fault: 'message', text: 'nightjar' }))).toEqual([
    422,
    'OUTPUT_BLOCKED',
  ]);
});

test.each(['answerer', 'unclear', 'silent'])('an invoke fails promptly at the fault %s', async (fault) => {
  const team = await invocable(server);
  const calling = overRest(server, await team.key(), team.agent);
  await fail(team.agent, await team.agent.next(), fault, { detail: 'A private cause' });
  const { status, reason, text } = await calling;
  expect([status, reason, text.includes('private')]).toEqual([502, 'AGENT_FAILED', false]);
  expect([(await statusOf(team.agent)).failing.fault, await deadItems(team.agent)]).toEqual([fault, []]);
});

test('a person can take over a resting task, and its caller can cancel it or wait for it', async () => {
  const { agent, tasks } = await failing('answerer', ['taken', 'canceled']);
  await ok(agent.rpc(member, 'CancelTask', { id: tasks[1].id }));
  for (const move of ['take-over', 'hand-back'])
    await ok(server.admin('POST', `/agents/${agent.handle}/tasks/${tasks[0].id}/${move}`));
  await agent.reply(await agent.next({ kinds: ['message'] }));

  const waiting = agent.rpc(member, 'SendMessage', { message: message(), configuration: {} });
  await fail(agent, await agent.next({ kinds: ['message'] }), 'answerer', { retryAfterSeconds: 3600 });
  await agent.set({ paused: true });
  expect((await ok(waiting)).result.task.status.message.parts[0].text).toMatch(/in trouble.*kept/);
});

test('failures and successes that arrive together lose nothing', async () => {
  const agent = await server.agent({ maxAttempts: 100 });
  const tasks = await times(40, (n) => agent.send(member, String(n)));
  const items = await agent.lease({ max: 40 });
  await Promise.all(items.map((item, n) => (n % 2 ? fail(agent, item, 'unclear') : agent.reply(item))));
  for (let left = 20; left > 0; left--) await agent.reply(await agent.next());
  for (const task of tasks) await agent.taskIn(member, task, 'COMPLETED');
});
