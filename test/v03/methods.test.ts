import { answerText } from '#protocol';
import { invocable } from '../invoke/support.js';
import { useReceiver } from '../push/support.js';
import { call, message, ok, refusal, rpc03, to03, until, useSharedServer } from '../support/index.js';

const server = useSharedServer();
const receiver = useReceiver();
let member;
beforeAll(async () => (member = await server.member()));

const text = (said) => ({ kind: 'text', text: said });
const ask = async (agent, method, params) => (await ok(rpc03(agent.url, member, method, params))).result;
const send = (agent, content?, configuration = {}) =>
  ask(agent, 'message/send', { message: to03(message(content)), configuration: { blocking: false, ...configuration } });

test('a task is one task, and each version finds its answer once, in its own place', async () => {
  const agent = await server.agent();
  const sent = await send(agent, 'What is 6 x 7?');
  expect(sent).toMatchObject({ kind: 'task', status: { state: 'submitted' } });
  await agent.reply(await agent.next(), '42');

  const task = await ask(agent, 'tasks/get', { id: sent.id });
  expect(task.status).toEqual({ state: 'completed', timestamp: expect.any(String) });
  expect(task.artifacts).toEqual([{ artifactId: 'answer', name: 'answer', parts: [text('42')] }]);
  expect(task.history).toMatchObject([
    { kind: 'message', role: 'user', parts: [text('What is 6 x 7?')] },
    { kind: 'message', role: 'agent', parts: [text('42')] },
  ]);
  expect((await agent.task(member, sent)).status.message.parts).toEqual([{ text: '42' }]);
});

test('a question is answered and a task canceled, whichever version began it', async () => {
  const agent = await server.agent();
  const { id } = await agent.send(member);
  await agent.reply(await agent.next(), 'Which one?', { state: 'input-required' });
  expect((await ask(agent, 'tasks/get', { id, historyLength: 0 })).status).toMatchObject({
    state: 'input-required',
    message: { role: 'agent', parts: [text('Which one?')] },
  });
  await send(agent, { taskId: id, parts: [{ text: 'The red one' }] });
  expect(await agent.next()).toMatchObject({ taskId: id, text: 'The red one' });
  expect((await ask(agent, 'tasks/cancel', { id })).status.state).toBe('canceled');
});

test('a message that is sent in one version and again in the other is a repeat', async () => {
  const agent = await server.agent();
  const copy = message({ parts: [{ text: 'a' }, { data: { b: 1 } }] });
  expect((await send(agent, copy)).id).toBe((await agent.send(member, copy)).id);
});

test("data of any kind and files come through, and an answer's words are kept beside its own artifacts", async () => {
  const agent = await server.agent();
  const wrapped = { kind: 'data', data: { value: [1] }, metadata: { data_part_compat: true } };
  const { id } = await send(agent, { parts: [{ text: 'hi', data: null, metadata: null }, wrapped] });
  const item = await agent.next();
  expect(item.message.parts).toEqual([{ text: 'hi' }, { data: [1] }]);

  const parts = [{ data: [1] }, { raw: 'aGk=', filename: 'a.txt', mediaType: 'text/plain' }];
  await agent.reply(item, 'Attached.', { artifacts: [{ artifactId: 'report', parts }] });
  expect((await ask(agent, 'tasks/get', { id })).artifacts).toEqual([
    {
      artifactId: 'report',
      parts: [wrapped, { kind: 'file', file: { bytes: 'aGk=', name: 'a.txt', mimeType: 'text/plain' } }],
    },
    { artifactId: 'answer', name: 'answer', parts: [text('Attached.')] },
  ]);
});

describe('the answer is shown once and whole', () => {
  const artifacts = ['AAA', 'BBB'].map((said) => ({ artifactId: said, parts: [{ text: said }] }));
  async function shownAfter(answer) {
    const agent = await server.agent();
    const { id } = await send(agent);
    await answer(agent, await agent.next());
    const task = await ask(agent, 'tasks/get', { id });
    const shown = task.artifacts.flatMap(({ parts }) => parts.map((part) => part.text));
    expect(answerText(await agent.task(member, task))).toBe(shown.join('\n\n'));
    return shown;
  }

  test('if the closing words only repeat the artifacts', async () => {
    expect(await shownAfter((agent, item) => agent.reply(item, 'AAA\n\nBBB', { artifacts }))).toEqual(['AAA', 'BBB']);
  });

  test('if an artifact is followed by an ack', async () => {
    const shown = await shownAfter(async (agent, item) => {
      await ok(agent.act('progress', item, { artifact: artifacts[0] }));
      await ok(agent.act('ack', item));
    });
    expect(shown).toEqual(['AAA']);
  });

  test('if it has several text parts', async () => {
    const parts = [{ text: 'one' }, { text: 'two' }];
    expect(await shownAfter((agent, item) => ok(agent.act('reply', item, { parts })))).toEqual(['one\ntwo']);
  });
});

test("a refused stream's reason comes as an event", async () => {
  const agent = await server.agent();
  const params = { message: to03(message('x'.repeat(32_001))) };
  const response = await fetch(agent.url, {
    method: 'POST',
    headers: { authorization: `Bearer ${member.token}` },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'message/stream', params }),
  });
  expect(response.headers.get('content-type')).toBe('text/event-stream');
  expect(await response.text()).toMatch(/^data: \{.*"code":-32602.*32000.*\}\n\n$/);
});

test('half an answer is no artifact of a failed task', async () => {
  const agent = await server.agent();
  const { id } = await send(agent);
  const item = await agent.next();
  await ok(agent.act('progress', item, { artifact: { artifactId: 'answer', parts: [{ text: 'It is' }] } }));
  await agent.reply(item, 'Out of paper.', { state: 'failed' });
  const task = await ask(agent, 'tasks/get', { id });
  expect([task.artifacts, task.status.message.parts]).toEqual([undefined, [text('Out of paper.')]]);
});

describe('what is refused', () => {
  let agent;
  beforeAll(async () => (agent = await server.agent()));
  const sending = (fields, configuration?) => ({ message: { ...to03(message()), ...fields }, configuration });

  test.each([
    [sending({ role: 'agent' }), -32602, 'message.role must be "user"'],
    [sending({ parts: [{ kind: 'text' }] }), -32602, 'exactly one of text, data and file'],
    [sending({ parts: 'hello' }), -32602, 'message.parts must be a list'],
    [sending({ parts: [{ kind: 'file', file: { uri: 'https://example.com/a' } }] }), -32005, 'no files'],
    [sending({}, { blocking: 'no' }), -32602, 'configuration.blocking must be true or false'],
    [sending({}, { pushNotificationConfig: {} }), -32602, 'configuration.pushNotificationConfig.url is required'],
    [[], -32602, 'params must be an object'],
  ])('%j', async (params, code, words) => {
    const { body } = await rpc03(agent.url, member, 'message/send', params);
    expect(body.error).toMatchObject({ code, message: expect.stringContaining(words) });
    expect(await agent.look()).toEqual([]);
  });

  test.each([
    ['tasks/get', undefined, -32001],
    ['tasks/get', '', -32001],
    ['tasks/get', '0.3.0', -32001],
    ['tasks/get', '1.0', -32601],
    ['tasks/get', '0.4', -32009],
    ['GetTask', undefined, -32009],
    ['tasks/send', undefined, -32601],
  ])('%s under the version %j is %i', async (method, version, code) => {
    const headers = version === undefined ? {} : { 'a2a-version': version };
    expect(refusal(await rpc03(agent.url, member, method, { id: 'none' }, headers))[1]).toBe(code);
  });
});

describe('push', () => {
  test('configs are set, read, listed and deleted, without their secrets', async () => {
    const agent = await server.agent();
    const { id } = await send(agent);
    const authentication = { schemes: ['Bearer'], credentials: 'secret' };
    const pushNotificationConfig = { url: receiver.url(), token: 'secret', authentication };
    const shown = {
      taskId: id,
      pushNotificationConfig: { id, url: receiver.url(), authentication: { schemes: ['Bearer'] } },
    };
    const config = (verb, params) => ask(agent, `tasks/pushNotificationConfig/${verb}`, params);

    for (let again = 0; again < 2; again++)
      expect(await config('set', { taskId: id, pushNotificationConfig })).toEqual(shown);
    expect(await config('get', { id })).toEqual(shown);
    expect(await config('get', { id, pushNotificationConfigId: id })).toEqual(shown);
    expect(await config('list', { id })).toEqual([shown]);
    expect(await config('delete', { id, pushNotificationConfigId: id })).toBeNull();
    expect(refusal(await rpc03(agent.url, member, 'tasks/pushNotificationConfig/get', { id }))[1]).toBe(-32001);
  });

  test('keeps the version that set it up', async () => {
    const agent = await server.agent();
    const { id } = await send(agent, 'hello', { pushNotificationConfig: { url: receiver.url('/old'), token: 'mine' } });
    await ok(agent.rpc(member, 'CreateTaskPushNotificationConfig', { taskId: id, url: receiver.url('/new') }));
    const item = await agent.next();
    await ok(agent.act('progress', item, { artifact: { artifactId: 'notes', parts: [{ text: 'a' }] } }));
    await agent.reply(item, '42');

    await until(() => receiver.requests().length === 6);
    expect(receiver.story('/new')).toEqual(['WORKING', 'artifact a', 'artifact 42', 'COMPLETED 42']);
    const old = receiver.requests().filter(({ path }) => path === '/old');
    expect(old[1].headers).toMatchObject({ 'content-type': 'application/json', 'x-a2a-notification-token': 'mine' });
    expect(old.map((push) => JSON.parse(push.text))).toMatchObject([
      { kind: 'task', id, status: { state: 'working' } },
      {
        kind: 'task',
        id,
        status: { state: 'completed' },
        artifacts: [{ parts: [text('a')] }, { parts: [text('42')] }],
      },
    ]);
  });
});

test('an invoke is answered with a message, and its cards serve both versions', async () => {
  const team = await invocable(server);
  const { body: card } = await call('GET', `${server.url}/a2a/agents/${team.agent.handle}/.well-known/agent.json`);
  expect(card).toMatchObject({
    protocolVersion: '0.3.0',
    security: [{ apiKey: [] }],
    securitySchemes: { apiKey: { type: 'apiKey', in: 'header', name: 'X-API-Key' } },
  });
  const invoke = (method, params, headers) => rpc03(card.url, undefined, method, params, headers);
  const key = { 'x-api-key': (await team.key()).key };
  expect((await invoke('message/send', { message: to03(message()) }, {})).status).toBe(401);
  expect(refusal(await invoke('tasks/get', { id: 'a' }, key))[1]).toBe(-32001);
  expect((await invoke('message/stream', { message: to03(message()) }, key)).text).toMatch(/^data: .*"code":-32004/);

  const calling = invoke('message/send', { message: to03(message()) }, key);
  const item = await team.agent.next();
  expect(item).not.toHaveProperty('conversation');
  await team.agent.reply(item, '42');
  expect((await ok(calling)).result).toMatchObject({ kind: 'message', role: 'agent', parts: [text('42')] });
});
