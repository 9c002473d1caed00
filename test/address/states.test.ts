import { GetTaskRequest, ListTasksRequest, Role, TaskState } from '@a2a-js/sdk';
import {
  failure,
  message,
  officialClient,
  ok,
  refusal,
  sendRequest,
  times,
  until,
  useSharedServer,
} from '../support/index.js';

const server = useSharedServer();
let member;
beforeAll(async () => (member = await server.member()));

async function start(fields = {}) {
  const agent = await server.agent(fields);
  const client = await officialClient(agent.address, member.token);
  const task = await client.sendMessage(sendRequest('What is 2 + 2?'));
  return { agent, client, task, read: (more?) => client.getTask(GetTaskRequest.fromJSON({ id: task.id, ...more })) };
}

const textOf = (holder) => holder.parts[0].content.value;

describe('through the official client', () => {
  test('a task is submitted while it waits or is leased, working with progress, and completed with its answer', async () => {
    const { agent, task, read } = await start();
    expect(task.status.state).toBe(TaskState.TASK_STATE_SUBMITTED);
    const item = await agent.next();
    await ok(agent.act('progress', item));
    expect((await read()).status.state).toBe(TaskState.TASK_STATE_SUBMITTED);

    await ok(agent.act('progress', item, { text: 'Counting' }));
    const working = await read();
    expect([working.status.state, textOf(working.status.message)]).toEqual([TaskState.TASK_STATE_WORKING, 'Counting']);

    await agent.reply(item, '4');
    const done = await read();
    expect(done.status.state).toBe(TaskState.TASK_STATE_COMPLETED);
    expect([done.status.message, ...done.artifacts].map(textOf)).toEqual(['4', '4']);
    expect(done.history.map((entry) => [entry.role, textOf(entry), entry.taskId])).toEqual([
      [Role.ROLE_USER, 'What is 2 + 2?', task.id],
      [Role.ROLE_AGENT, '4', task.id],
    ]);
    expect((await read({ historyLength: 1 })).history.map(textOf)).toEqual(['4']);
    expect(await agent.task(member, task, { historyLength: 0 })).not.toHaveProperty('history');
  });

  test("a question needs input, and the caller's next message submits the task again", async () => {
    const { agent, client, task, read } = await start();
    await agent.reply(await agent.next(), 'In which base?', { state: 'input-required' });
    const asked = await read();
    expect([asked.status.state, textOf(asked.status.message)]).toEqual([
      TaskState.TASK_STATE_INPUT_REQUIRED,
      'In which base?',
    ]);

    const continued = await client.sendMessage(sendRequest('Three', { taskId: task.id }, { returnImmediately: true }));
    expect([continued.id, continued.contextId]).toEqual([task.id, task.contextId]);
    expect(continued.status).toMatchObject({ state: TaskState.TASK_STATE_SUBMITTED, message: undefined });
    const item = await agent.next();
    expect([item.text, item.history.map((entry) => entry.parts[0].text)]).toEqual([
      'Three',
      ['What is 2 + 2?', 'In which base?'],
    ]);
  });

  test.each([
    ['failed', TaskState.TASK_STATE_FAILED],
    ['rejected', TaskState.TASK_STATE_REJECTED],
  ])('the agent can end a task as %s, and say why', async (state, expected) => {
    const { agent, read } = await start();
    await agent.reply(await agent.next(), 'No sums today', { state });
    const { status, artifacts } = await read();
    expect([status.state, textOf(status.message), artifacts]).toEqual([expected, 'No sums today', []]);
  });

  test('a finished state never changes', async () => {
    const { agent, client, task, read } = await start();
    const item = await agent.next();
    await agent.reply(item, '4');
    const done = await read();
    await expect(client.cancelTask({ id: task.id })).rejects.toMatchObject({
      name: expect.stringMatching(/TaskNotCancelable/),
    });
    expect(refusal(await agent.trySend(member, 'more', { taskId: task.id }))).toEqual([
      200,
      -32004,
      'UNSUPPORTED_OPERATION',
    ]);
    for (const verb of ['reply', 'progress']) {
      expect(failure(await agent.act(verb, item, { text: '5' }))).toEqual([409, 'TASK_FINISHED']);
    }
    expect(await read()).toEqual(done);
  });

  test('a cancel withdraws an unseen message, and tells an agent that has seen it', async () => {
    const { agent, client, task } = await start();
    expect((await client.cancelTask({ id: task.id })).status.state).toBe(TaskState.TASK_STATE_CANCELED);
    expect(await agent.look()).toEqual([]);

    const seen = await client.sendMessage(sendRequest());
    const item = await agent.next();
    await client.cancelTask({ id: seen.id });
    expect(failure(await agent.act('reply', item, { text: 'late' }))).toEqual([409, 'TASK_FINISHED']);
    const notice = await agent.next();
    expect(notice).toMatchObject({ kind: 'canceled', taskId: seen.id, conversationKey: item.conversationKey });
    await ok(agent.act('ack', notice));
    expect(await agent.look()).toEqual([]);
  });

  test('ListTasks filters and pages, latest change first', async () => {
    const agent = await server.agent();
    const client = await officialClient(agent.address, member.token);
    const list = (params) => client.listTasks(ListTasksRequest.fromJSON(params));
    const ids = ({ tasks }) => tasks.map((task) => task.id);
    const sent = [];
    for (const contextId of ['a', 'b', 'a', 'a', 'b']) sent.push((await agent.send(member, 'hi', { contextId })).id);
    await agent.reply(await agent.next(), 'first');

    const seen = [];
    for (let page = await list({ pageSize: 2 }); ; page = await list({ pageSize: 2, pageToken: page.nextPageToken })) {
      expect(page.totalSize).toBe(5);
      seen.push(...ids(page));
      if (!page.nextPageToken) break;
    }
    expect(seen).toEqual([sent[0], ...sent.slice(1).reverse()]);
    expect(ids(await list({ contextId: 'b' }))).toEqual([sent[4], sent[1]]);

    const [completed] = (await list({ status: 'TASK_STATE_COMPLETED', includeArtifacts: true })).tasks;
    expect([completed.id, completed.artifacts.map(textOf)]).toEqual([sent[0], ['first']]);
    expect(ids(await list({ statusTimestampAfter: completed.status.timestamp }))).toEqual([sent[0]]);
    expect((await agent.rpc(member, 'ListTasks', {})).body.result.tasks[0]).not.toHaveProperty('artifacts');
  });

  test('ListTasks counts up to 10,000 tasks, and lists and filters past that', async () => {
    const [agent, other] = [await server.agent(), await server.member()];
    // Task 1 is the latest. The last three have failed, in a conversation of their own, and one is another caller's.
    const seeded = await server.sql(
      `WITH made AS (
         INSERT INTO tasks (id, agent_id, caller_id, sender, trust, context_id, state, bytes, halted_before, created_at, status_at)
         SELECT gen_random_uuid(), $1, CASE n WHEN 10005 THEN $3::uuid ELSE $2::uuid END, '{"kind":"member"}', 'team',
           CASE WHEN n > 10003 THEN 'old' ELSE 'long' END,
           CASE WHEN n > 10003 THEN 'TASK_STATE_FAILED' WHEN n = 2 THEN 'TASK_STATE_COMPLETED' ELSE 'TASK_STATE_CANCELED' END,
           1, '0', now() + n * interval '1 ms', now() - n * interval '1 s'
         FROM generate_series(1, 10006) n RETURNING id, status_at)
       SELECT id, status_at AS at FROM made ORDER BY status_at DESC`,
      [agent.id, member.id, other.id],
    );
    const list = async (filter) => {
      const page = async (pageToken?) =>
        (await agent.rpc(member, 'ListTasks', { ...filter, pageSize: 1, pageToken })).body.result;
      const first = await page();
      const tasks = [...first.tasks, ...(first.nextPageToken ? (await page(first.nextPageToken)).tasks : [])];
      return [first.totalSize, tasks.map((task) => 1 + seeded.findIndex(({ id }) => id === task.id))];
    };
    try {
      expect(await list({})).toEqual([10_000, [1, 2]]);
      expect(await list({ contextId: 'long' })).toEqual([10_000, [1, 2]]);
      expect(await list({ status: 'TASK_STATE_CANCELED' })).toEqual([10_000, [1, 3]]);
      expect(await list({ status: 'TASK_STATE_COMPLETED' })).toEqual([1, [2]]);
      expect(await list({ status: 'TASK_STATE_FAILED' })).toEqual([2, [10_004, 10_006]]);
      expect(await list({ contextId: 'old' })).toEqual([2, [10_004, 10_006]]);
      expect(await list({ contextId: 'long', status: 'TASK_STATE_FAILED' })).toEqual([0, []]);
      expect(await list({ statusTimestampAfter: seeded[9998].at })).toEqual([9999, [1, 2]]);
      expect(await list({ status: 'TASK_STATE_FAILED', statusTimestampAfter: seeded[10_003].at })).toEqual([
        1,
        [10_004],
      ]);
    } finally {
      await server.sql('DELETE FROM tasks WHERE agent_id = $1', [agent.id]);
    }
  });

  test('with answerWaitSeconds, a send returns the answer, or the task as it stands', async () => {
    const agent = await server.agent({ answerWaitSeconds: 100 });
    const client = await officialClient(agent.address, member.token);
    const sending = client.sendMessage(sendRequest());
    await agent.reply(await agent.next(), 'at once');
    expect(textOf((await sending).status.message)).toBe('at once');

    const atOnce = await agent.rpc(member, 'SendMessage', {
      message: message(),
      configuration: { returnImmediately: true },
    });
    expect(atOnce.body.result.task.status.state).toBe('TASK_STATE_SUBMITTED');
    await agent.set({ answerWaitSeconds: 1 });
    expect((await client.sendMessage(sendRequest())).status.state).toBe(TaskState.TASK_STATE_SUBMITTED);
  });
});

test('a task that is unfinished past its time limit fails, says why, and stops its agent', async () => {
  const agent = await server.agent();
  const task = await agent.send(member);
  await agent.next();
  await agent.set({ taskTtlSeconds: 1 });
  expect((await agent.taskIn(member, task, 'FAILED')).status.message.parts[0].text).toMatch(/expired/);
  expect(await agent.next()).toMatchObject({ kind: 'canceled', taskId: task.id });
});

test('artifact chunks join up, and a reply may bring its own artifacts and files', async () => {
  const agent = await server.agent();
  const task = await agent.send(member);
  const item = await agent.next();
  const chunk = (text, append) =>
    ok(agent.act('progress', item, { artifact: { artifactId: 'log', parts: [{ text }] }, append }));
  await chunk('stale');
  await chunk('one');
  await chunk('two', true);
  const file = { raw: 'aGk=', filename: 'hi.txt', mediaType: 'text/plain' };
  await agent.reply(item, 'See the file', { artifacts: [{ artifactId: 'file', parts: [{ ...file, colour: 'red' }] }] });
  expect((await agent.task(member, task)).artifacts).toEqual([
    { artifactId: 'log', parts: [{ text: 'one' }, { text: 'two' }] },
    { artifactId: 'file', parts: [file] },
  ]);
});

describe('a full task takes no more, and still has room to end', () => {
  test('by size', async () => {
    const agent = await server.agent();
    const task = await agent.send(member);
    const item = await agent.next();
    const text = 'x'.repeat(1_000_000);
    for (let sent = 0; sent < 7; sent++) await ok(agent.act('progress', item, { text }));
    expect(failure(await agent.act('progress', item, { text }))).toEqual([409, 'TASK_FULL']);
    expect(await agent.reply(item, text)).toMatchObject({ state: 'TASK_STATE_COMPLETED' });
    expect((await agent.task(member, task)).status.message.parts[0].text).toHaveLength(text.length);
  });

  test('by count', async () => {
    const agent = await server.agent();
    const task = await agent.send(member);
    const item = await agent.next();
    await server.sql('UPDATE tasks SET message_count = 997 WHERE id = $1', [task.id]);
    await agent.send(member, 'the last that fits', { taskId: task.id });
    expect(refusal(await agent.trySend(member, 'more', { taskId: task.id }))).toEqual([200, -32602, 'TASK_FULL']);
    expect(failure(await agent.act('progress', item, { text: 'more' }))).toEqual([409, 'TASK_FULL']);
    await agent.reply(item);
    expect(await agent.reply(await agent.next())).toMatchObject({ state: 'TASK_STATE_COMPLETED' });
    expect(await server.sql('SELECT message_count FROM tasks WHERE id = $1', [task.id])).toEqual([
      { message_count: 1000 },
    ]);
  });
});

describe('no response passes 16 MiB, and nothing is left out', () => {
  /** The entries of every page, each of which is weighed. `entriesOf` gives a body's entries and its cursor. */
  async function paged(fetchPage, entriesOf) {
    const all = [];
    for (let cursor = '', more = true; more; more = Boolean(cursor)) {
      const { text, body } = await fetchPage(cursor);
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(16 * 2 ** 20);
      const [entries, next] = entriesOf(body);
      all.push(...entries);
      cursor = next;
    }
    return all;
  }
  const listed = (token, path) =>
    paged(
      (cursor) => server.as(token, 'GET', `${path}?limit=200&cursor=${cursor}`),
      (body) => [body.items, body.nextCursor],
    );
  const ids = (entries, field = 'id') => entries.map((entry) => entry[field]).sort();

  test('of tasks, which show an answer three times, nor of items, which show it twice', async () => {
    const [agent, caller] = [await server.agent(), await server.agent()];
    const tasks = await times(10, () => agent.send(caller));
    for (const item of await agent.lease({ max: 100 })) await agent.reply(item, 'x'.repeat(1_000_000));
    for (const { id } of tasks) {
      const read = () => agent.rpc(caller, 'ListTasks', { status: 'TASK_STATE_WORKING', historyLength: 0 });
      await until(async () => !ids((await ok(read())).result.tasks).includes(id));
    }

    const shown = await paged(
      (pageToken) => agent.rpc(caller, 'ListTasks', { pageToken, includeArtifacts: true }),
      ({ result }) => [result.tasks, result.nextPageToken],
    );
    expect(ids(shown)).toEqual(ids(tasks));
    expect(ids(await listed(caller.token, '/inbox'), 'taskId')).toEqual(ids(tasks));
    const leased = await paged(
      () => server.as(caller.token, 'POST', '/inbox/lease', { max: 100 }),
      ({ items }) => [items, items.length],
    );
    expect(ids(leased, 'taskId')).toEqual(ids(tasks));
    expect(new Set(ids(leased, 'attempt'))).toEqual(new Set([1]));
  });

  test('of a management list', async () => {
    const slug = await server.workspace();
    await ok(server.admin('PATCH', `/workspaces/${slug}`, { moderation: { blockedTerms: ['nightjar'] } }));
    const agent = await server.agent({ whoCanWrite: 'anyone' }, slug);
    await times(95, () => agent.trySend(undefined, `nightjar${'\u0001'.repeat(31_000)}`));
    expect(new Set(ids(await listed(server.adminToken, `/workspaces/${slug}/blocked-messages`))).size).toBe(95);
  });
});
