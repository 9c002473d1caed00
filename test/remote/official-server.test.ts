import { jest } from '@jest/globals';
import { gate } from '../cli/support/team.js';
import { complete, invocable } from '../invoke/support.js';
import { modelOf } from '../mcp/support.js';
import { message, ok, until } from '../support/index.js';
import { echo, said, useRemotes } from './support.js';

const remotes = useRemotes();
// The SDK's server logs each push.
for (const level of ['info', 'warn']) jest.spyOn(console, level).mockImplementation(() => undefined);
const SKILL = { id: 'refunds', name: 'Refunds', description: 'Pays money back.', tags: ['money'] };

describe.each([
  ['1.0', 'SendMessage'],
  ['0.3', 'message/send'],
])("the official SDK's server in %s", (version, sendMethod) => {
  test('gives its description and skills, asks back, and answers the follow-up', async () => {
    const far = await remotes.sdkServer(
      ({ begin, status, artifact, isFollowUp, text }) => {
        begin();
        if (!isFollowUp) return status('INPUT_REQUIRED', 'Which invoice?');
        artifact(`Refunded ${text}.`);
        status('COMPLETED');
      },
      { version, skills: [SKILL] },
    );
    const agent = await remotes.agentAt(far.url);
    expect(agent).toMatchObject({ description: 'Runs where nobody can reach it.', skills: [SKILL] });

    const asked = await remotes.ask(agent, 'A refund, please', 'INPUT_REQUIRED');
    expect(said(asked)).toBe('Which invoice?');
    await agent.send(remotes.member, 'no. 7', { taskId: asked.id });
    const done = await agent.taskIn(remotes.member, asked, 'COMPLETED');
    expect([said(done), done.metadata]).toEqual(['Refunded no. 7.', { restante: { trust: 'outside' } }]);
    expect(far.received.map(({ taskId }) => taskId)).toEqual([far.received[0].taskId, far.received[0].taskId]);
    expect(far.calls.filter((call) => call === sendMethod)).toHaveLength(2);
    expect(JSON.stringify(far.received)).not.toContain(asked.id);
  });

  test('is polled while it works, shows each piece of progress once, and is canceled', async () => {
    const more = gate();
    const far = await remotes.sdkServer(
      async ({ begin, status, artifact }) => {
        begin();
        status('WORKING', 'Reading.');
        artifact('One. ');
        await more.opened;
        artifact('Two.', { append: true });
        await new Promise(() => undefined);
      },
      { version },
    );
    const agent = await remotes.agentAt(far.url);
    const task = await agent.send(remotes.member);
    const shown = async () =>
      (await agent.task(remotes.member, task)).artifacts?.[0].parts.map(({ text }) => text).join('');
    await until(async () => (await shown()) === 'One. ');
    more.open();
    await until(async () => (await shown()) === 'One. Two.');
    const events = await remotes.server.sql('SELECT message, artifacts FROM task_events WHERE task_id = $1', [task.id]);
    expect(
      JSON.stringify(events)
        .match(/Reading|One|Two/g)
        .sort(),
    ).toEqual(['One', 'Reading', 'Two']);

    await ok(agent.rpc(remotes.member, 'CancelTask', { id: task.id }));
    await until(() => far.canceled.length > 0);
    expect(far.canceled).toEqual([far.received[0].taskId]);
  });

  test('pushes, so that no poll is needed, however large the push is', async () => {
    const finish = gate();
    const answer = [{ text: 'Done.' }, { raw: Buffer.alloc(1_000_000).toString('base64'), filename: 'scan.bin' }];
    const far = await remotes.sdkServer(
      async ({ begin, status }) => (begin(), await finish.opened, status('COMPLETED', answer)),
      { version, pushNotifications: true },
    );
    const agent = await remotes.agentAt(far.url);
    const task = await agent.send(remotes.member);
    await remotes.leftAtWork(task);
    await remotes.server.sql(`UPDATE remote_tasks SET look_at = now() + interval '1 day' WHERE task_id = $1`, [
      task.id,
    ]);
    finish.open();
    expect(said(await agent.taskIn(remotes.member, task, 'COMPLETED'))).toBe('Done.');
  });
});

test('an answer in the history is found at a 0.3 server that shows its history only on request', async () => {
  const guard = ({ body }) => void (body?.method === 'tasks/get' && (body.params.historyLength ??= 0));
  const finish = gate();
  const far = await remotes.sdkServer(
    async ({ begin, status }) => (begin(), await finish.opened, status('WORKING', 'It is paid.'), status('COMPLETED')),
    { version: '0.3', guard },
  );
  const agent = await remotes.agentAt(far.url);
  const task = await agent.send(remotes.member);
  await remotes.leftAtWork(task);
  finish.open();
  expect(said(await agent.taskIn(remotes.member, task, 'COMPLETED'))).toBe('It is paid.');
});

test('a call that asks to wait gets the answer', async () => {
  const agent = await remotes.agentAt((await remotes.sdkServer()).url);
  const { result } = await ok(agent.rpc(remotes.member, 'SendMessage', { message: message('Hi'), configuration: {} }));
  expect(said(result.task)).toBe('Re: Hi');
});

test('an API key invokes it', async () => {
  const far = await remotes.sdkServer();
  const { agent, key } = await invocable(remotes.server, { remote: { url: far.url } });
  expect((await complete(remotes.server, await key(), agent, { input: 'Hi' })).text).toMatch(/"Re: .*Hi/);
});

test('a model writes to it over MCP, and is shown the answer in a frame', async () => {
  const agent = await remotes.agentAt((await remotes.sdkServer()).url);
  const model = await modelOf(await remotes.server.agent());
  expect(await model.use('send_message', { to: agent.handle, text: 'Hi', waitSeconds: 30 })).toMatchObject({
    trust: 'outside',
    text: expect.stringMatching(/<outside-\w+>\nRe: Hi\n/),
  });
});

test("a message's trace goes along as a header", async () => {
  const traces = [];
  const far = await remotes.sdkServer(echo, { guard: ({ headers }) => void traces.push(headers.traceparent) });
  const agent = await remotes.agentAt(far.url);
  const traceparent = `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`;
  await ok(agent.rpc(remotes.member, 'SendMessage', { message: message(), configuration: {} }, { traceparent }));
  expect(traces.filter(Boolean)).toEqual([traceparent]);
});

test('deleting it cancels its open tasks there, and leaves nothing of its tasks and contexts', async () => {
  const far = await remotes.sdkServer((turn) =>
    turn.text === 'Wait' ? (turn.begin(), new Promise(() => undefined)) : echo(turn),
  );
  const agent = await remotes.agentAt(far.url);
  await remotes.ask(agent);
  await remotes.leftAtWork(await agent.send(remotes.member, 'Wait'));
  const tables = ['remote_agents', 'remote_tasks', 'remote_contexts'];
  const rows = () =>
    remotes.server.sql(tables.map((table) => `SELECT FROM ${table} WHERE agent_id = $1`).join(' UNION ALL '), [
      agent.id,
    ]);
  expect(await rows()).toHaveLength(5);
  await ok(remotes.server.admin('DELETE', `/agents/${agent.handle}`));
  await until(async () => (await rows()).length === 0);
  expect(far.canceled).toEqual([far.received[1].taskId]);
});

test("a stranger's words are framed, and one conversation is one context there", async () => {
  const far = await remotes.sdkServer();
  const agent = await remotes.agentAt(far.url, { whoCanWrite: 'anyone' });
  const guest = await remotes.server.guest();
  const tasks = await Promise.all(
    [guest, guest, remotes.member].map((who) => agent.send(who, 'Hi', { contextId: 'c' })),
  );
  await until(() => far.received.length === 3);
  await agent.taskIn(guest, tasks[0], 'COMPLETED');
  const framed = far.received.filter(({ parts }) => /^<outside-\w+>\nHi$/m.test(parts[0].text));
  expect(framed.map(({ contextId }) => contextId)).toEqual([framed[0].contextId, framed[0].contextId]);
  expect(new Set(far.received.map(({ contextId }) => contextId)).size).toBe(2);
});

test('a task that the server has forgotten is started again', async () => {
  const first = await remotes.sdkServer(({ begin }) => (begin(), new Promise(() => undefined)));
  const agent = await remotes.agentAt(first.url);
  const task = await agent.send(remotes.member, 'Hi');
  await remotes.leftAtWork(task);
  await first.stop();
  await remotes.failing(agent, 'UNREACHABLE');
  const second = await remotes.sdkServer(echo, { port: first.port });
  await remotes.retry(agent);
  expect(said(await agent.taskIn(remotes.member, task, 'COMPLETED'))).toBe('Re: Hi');
  expect(second.received[0].messageId).toBe(first.received[0].messageId);
});

test('polls back off, and Retry-After holds them', async () => {
  let busy = false;
  const guard = (_request, response) => busy && response.status(429).set('retry-after', '900').end();
  const far = await remotes.sdkServer(({ begin }) => (begin(), new Promise(() => undefined)), { guard });
  const agent = await remotes.agentAt(far.url);
  const [task, other] = [await agent.send(remotes.member), await agent.send(remotes.member)];
  await Promise.all([task, other].map(remotes.leftAtWork));
  const sql = (text, values) => remotes.server.sql(text, values);
  const dueIn = async ({ id }) =>
    (await sql('SELECT extract(epoch FROM look_at - now())::float8 AS s FROM remote_tasks WHERE task_id = $1', [id]))[0]
      .s;
  const age = (by) =>
    sql('UPDATE remote_tasks SET quiet_since = now() - $2::interval, look_at = now() WHERE task_id = $1', [
      task.id,
      by,
    ]);
  await age('20 minutes');
  await until(async () => (await dueIn(task)) > 200);
  expect(await dueIn(task)).toBeLessThan(320);
  await age('3 days');
  await until(async () => (await dueIn(task)) > 500);
  expect(await dueIn(task)).toBeLessThan(601);

  busy = true;
  const { nextTryAt } = await remotes.failing(agent, 'HTTP_429');
  expect(Date.parse(nextTryAt) - Date.now()).toBeGreaterThan(800_000);
  expect(await dueIn(task)).toBeGreaterThan(800);
});

test('a task that is minutes old is not polled behind a crowd of old ones', async () => {
  const finish = gate();
  const far = await remotes.sdkServer(async ({ begin, status, text }) => {
    begin();
    await (text === 'Recent' ? finish.opened : new Promise(() => undefined));
    status('COMPLETED', 'Done.');
  });
  const agent = await remotes.agentAt(far.url);
  const [recent, ...old] = await Promise.all(
    ['Recent', ...Array(6).fill('Old')].map((text) => agent.send(remotes.member, text)),
  );
  await Promise.all([recent, ...old].map(remotes.leftAtWork));
  const update = (tasks, change) =>
    remotes.server.sql(`UPDATE remote_tasks SET ${change} WHERE task_id = ANY ($1)`, [tasks.map(({ id }) => id)]);
  await update(old, `quiet_since = now() - interval '3 days', look_at = now()`);
  await update([recent], `quiet_since = now() - interval '2 minutes', look_at = now()`);
  const waiting = `SELECT FROM remote_tasks WHERE agent_id = $1 AND look_at > now() + interval '15 seconds'`;
  await until(async () => (await remotes.server.sql(waiting, [agent.id])).length === 7);

  // The old ones are kept overdue, as thousands would be.
  const crowd = () => update(old, `look_at = now() - interval '30 minutes'`);
  await crowd();
  finish.open();
  await update([recent], 'look_at = now()');
  await until(async () => (await crowd(), said(await agent.task(remotes.member, recent)) === 'Done.'));
});

test('when its URL changes, open tasks go to the new server, and without one they wait in the inbox', async () => {
  const slow = await remotes.sdkServer(({ begin }) => (begin(), new Promise(() => undefined)));
  const agent = await remotes.agentAt(slow.url);
  const moved = await agent.send(remotes.member, 'Hi');
  const { push_id: pushId } = await remotes.leftAtWork(moved);
  const push = () => fetch(`${remotes.server.url}/api/v1/remote-pushes/${pushId}`, { method: 'POST' });
  expect((await push()).status).toBe(204);
  await agent.set({ remote: { url: (await remotes.sdkServer()).url } });
  expect(said(await agent.taskIn(remotes.member, moved, 'COMPLETED'))).toBe('Re: Hi');
  // Or the new server would be polled as seldom as one that pushes.
  expect((await push()).status).toBe(410);
  const pushed = 'SELECT FROM remote_tasks WHERE task_id = $1 AND pushed_at IS NOT NULL';
  expect(await remotes.server.sql(pushed, [moved.id])).toEqual([]);

  await agent.set({ remote: { url: slow.url } });
  const left = await agent.send(remotes.member);
  await remotes.leftAtWork(left);
  await agent.set({ remote: null });
  expect(await agent.next()).toMatchObject({ taskId: left.id, attempt: 1 });
});

test.each([
  ['too large', { text: 'x'.repeat(1_100_000) }, /larger than 1 MiB/],
  ['too deep', { data: JSON.parse(`${'{"a":'.repeat(80)}1${'}'.repeat(80)}`) }, /nested/],
])('an answer that is %s fails its task with the reason', async (_name, part, reason) => {
  const far = await remotes.sdkServer(({ say }) => say([part]));
  expect(said(await remotes.ask(await remotes.agentAt(far.url), 'Hi', 'FAILED'))).toMatch(reason);
});

test('an endless response is cut off', async () => {
  const guard = ({ method }, response) => {
    if (method !== 'POST') return false;
    const pour = () => {
      while (!response.destroyed && response.write(' '.repeat(1 << 20)));
    };
    response.type('json').on('drain', pour);
    pour();
    return true;
  };
  const agent = await remotes.agentAt((await remotes.sdkServer(echo, { guard })).url, { maxFileBytes: 1 });
  await agent.send(remotes.member);
  expect((await remotes.failing(agent, 'RESPONSE_TOO_LARGE')).detail).toMatch(/larger than 16 MiB/);
});
