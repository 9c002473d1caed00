import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { GetTaskRequest, Task } from '@a2a-js/sdk';
import {
  AT_ONCE,
  call,
  describeOnPostgres,
  officialClient,
  sendRequest,
  startServer,
  until,
  useSharedServer,
} from '../support/index.js';
import { CLI, connect, itemStates, overHttp, overStdio } from './support.js';

const server = useSharedServer();

describe.each([
  ['HTTP', '2025', overHttp],
  ['HTTP', '2026', overHttp],
  ['stdio', '2025', overStdio],
  ['stdio', '2026', overStdio],
])('over %s, in the revision of %s', (_name, revision, transport) => {
  test('a model takes a task from the official A2A client, asks back and answers', async () => {
    const agent = await server.agent();
    const caller = await officialClient(agent.url, (await server.member()).token);
    const read = async (id) => Task.toJSON(await caller.getTask(GetTaskRequest.fromJSON({ id })));
    const model = await connect(transport(agent), revision);
    expect(model.client.getInstructions()).toContain(`@${agent.handle}`);
    expect((await model.client.listTools()).tools.map((tool) => tool.name)).toEqual([
      'list_team',
      'find_agents',
      'send_message',
      'get_task',
      'next_message',
      'read_file',
      'reply',
      'ask_person',
      'report_progress',
    ]);

    const waiting = model.use('next_message');
    const { id: taskId } = await caller.sendMessage(sendRequest('Book a table', {}, AT_ONCE));
    expect(await waiting).toMatchObject({ kind: 'message', taskId, text: 'Book a table', trust: 'team' });
    await model.use('reply', { taskId, text: 'For how many?', state: 'input-required' });
    expect((await read(taskId)).status).toMatchObject({
      state: 'TASK_STATE_INPUT_REQUIRED',
      message: { parts: [{ text: 'For how many?' }] },
    });

    await caller.sendMessage(sendRequest('Four', { taskId }, AT_ONCE));
    expect(await model.use('next_message')).toMatchObject({
      text: 'Four',
      history: [
        { by: 'them', text: 'Book a table' },
        { by: 'you', text: 'For how many?' },
      ],
    });
    await model.use('report_progress', { taskId, text: 'Calling' });
    expect((await read(taskId)).status.state).toBe('TASK_STATE_WORKING');
    await model.use('reply', { taskId, text: 'Booked' });
    expect(await read(taskId)).toMatchObject({
      status: { state: 'TASK_STATE_COMPLETED' },
      artifacts: [{ parts: [{ text: 'Booked' }] }],
    });

    const leases = await server.sql('SELECT lease_token FROM inbox_items WHERE agent_id = $1', [agent.id]);
    expect(leases).toHaveLength(2);
    for (const { lease_token } of leases) expect(JSON.stringify(model.seen)).not.toContain(lease_token);
  });

  test.each(['canceled', 'cut off'])('a wait that is %s swallows no answer', async (how) => {
    const [agent, helper] = [await server.agent(), await server.agent()];
    const model = await connect(transport(agent), revision);
    const cancel = new AbortController();
    const waiting = model.use('next_message', {}, { signal: cancel.signal }).catch(() => 'ended');
    await until(() => agent.hasWaited());
    if (how === 'canceled') cancel.abort();
    else await model.client.close();
    expect(await waiting).toBe('ended');

    await helper.send(agent, 'Add 2 and 2');
    await helper.reply(await helper.next(), '4');
    expect(await agent.next()).toMatchObject({ kind: 'answer', text: '4', attempt: 1 });
  });
});

describe('POST /mcp', () => {
  const rpc = (token, body, headers?) =>
    call('POST', `${server.url}/mcp`, {
      token,
      body: { jsonrpc: '2.0', ...body },
      headers: { accept: 'application/json, text/event-stream', ...headers },
    });
  const list = { id: 1, method: 'tools/list' };

  test("takes an agent's token and no other, and no call from another site's page", async () => {
    const agent = await server.agent();
    const others = [undefined, 'rst_wrong', server.adminToken, (await server.member('owner')).token];
    expect(await Promise.all(others.map(async (token) => (await rpc(token, list)).status))).toEqual([
      401, 401, 403, 403,
    ]);
    expect((await rpc(agent.token, list, { origin: 'https://example.com' })).status).toBe(403);
    expect((await rpc(agent.token, list, { origin: server.url })).status).toBe(200);
    expect((await call('GET', `${server.url}/mcp`, { token: agent.token })).status).toBe(405);
  });

  test('a cancel that crosses the result gives the item back, at no cost', async () => {
    const agent = await server.agent();
    await agent.send(await server.member());
    const taken = await rpc(agent.token, {
      id: 7,
      method: 'tools/call',
      params: { name: 'next_message', arguments: {} },
    });
    await rpc(agent.token, { method: 'notifications/cancelled', params: { requestId: 7 } });
    expect(taken.text).toContain('hello');
    await until(async () => (await itemStates(agent))[0] === 'ready 0');
  });

  test('revoking the token ends a wait', async () => {
    const agent = await server.agent();
    const waiting = (await connect(overHttp(agent))).use('next_message').catch((error) => error.message);
    await until(() => agent.hasWaited());
    await server.admin('DELETE', `/tokens/${agent.tokenId}`);
    expect(await waiting).toMatch(/^INVALID_TOKEN/);
  });
});

describeOnPostgres('with several processes', () => {
  test('each request may reach another one', async () => {
    const urls = [server.url, (await server.sibling({ role: 'api' })).url];
    let requests = 0;
    const [agent, helper] = [await server.agent(), await server.agent()];
    const model = await connect(overHttp(agent, { fetch: (_url, init) => fetch(`${urls[requests++ % 2]}/mcp`, init) }));

    const cancel = new AbortController();
    const canceled = model.use('next_message', {}, { signal: cancel.signal }).catch(() => undefined);
    await until(() => agent.hasWaited());
    cancel.abort();
    await canceled;

    const member = await server.member();
    const task = await agent.send(member);
    expect(await model.use('next_message')).toMatchObject({ taskId: task.id, attempt: 1 });
    await model.use('send_message', { to: helper.handle, text: 'Help' });
    await model.use('report_progress', { taskId: task.id });
    await model.use('reply', { taskId: task.id, text: 'Done' });
    expect((await helper.next()).message.referenceTaskIds).toEqual([task.id]);
    await agent.taskIn(member, task, 'COMPLETED');
  });
});

describe('restante mcp', () => {
  test('finds a local server and makes its own token; it outlasts a crash of the server', async () => {
    const local = await startServer({ embedded: true });
    try {
      const [agent] = [await local.agent(), await local.agent()];
      const args = [`@${agent.handle.toUpperCase()}`, '--data-dir', local.storage.dataDir];
      const model = await connect(overStdio(undefined, { args }));
      const waiting = model.use('next_message').catch((error) => error.message);
      await until(() => agent.hasWaited());
      await local.crashAndRestart();
      expect(await waiting).toMatch(/^The call to .* failed/);
      await agent.send(await local.member(), 'Still there?');
      expect((await model.use('next_message')).text).toBe('Still there?');
    } finally {
      await local.close();
    }
  });

  function run(token) {
    const child = spawn(process.execPath, [CLI, 'mcp'], { env: { RESTANTE_URL: server.url, RESTANTE_TOKEN: token } });
    child.stdin.end();
    return Promise.all([once(child, 'close').then(([code]) => code), text(child.stdout), text(child.stderr)]);
  }

  test('exits when its input ends', async () => {
    expect(await run((await server.agent()).token)).toEqual([0, '', '']);
  });

  test('says in one line that a token is wrong', async () => {
    expect(await run('rst_wrong')).toEqual([1, '', expect.stringMatching(/^.*unknown or revoked.*\n$/)]);
  });
});
