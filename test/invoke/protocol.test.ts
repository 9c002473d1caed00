import { SendMessageRequest } from '@a2a-js/sdk';
import { removeScratchDirectories, startCli, stopPrograms } from '../cli/support/programs.js';
import {
  call,
  failure,
  message,
  officialClient,
  ok,
  refusal,
  sendRequest,
  tally,
  times,
  useSharedServer,
} from '../support/index.js';
import { useServices } from '../support/model.js';
import { complete, exchange, invocable, overA2a, overRest, rpc } from './support.js';

const server = useSharedServer();
const services = useServices();
afterEach(stopPrograms);
afterAll(removeScratchDirectories);

const clientFor = (url, key) => officialClient(url, undefined, { headers: { 'X-API-Key': key.key } });
const textOf = (reply) => reply.parts.map((part) => part.content.value);

describe('the official client', () => {
  test('gets a direct message from a hosted agent, by its named card and through the gateway', async () => {
    const model = await services.model();
    const { agent, key: newKey } = await invocable(server, { hosted: model.settings });
    const key = await newKey({ agents: [agent.handle] });
    const named = await clientFor(`${server.url}/a2a/agents/${agent.handle}`, key);
    const reply = await named.sendMessage(sendRequest('hi', { contextId: 'ours' }));
    expect([textOf(reply), reply.contextId, reply.taskId]).toEqual([['Hello from the model.'], 'ours', '']);

    const gateway = await clientFor(server.url, key);
    for (const naming of [{ metadata: { agentId: agent.id.toUpperCase() } }, { tenant: `@${agent.handle}` }]) {
      const request = SendMessageRequest.fromJSON({ message: message(), ...naming });
      expect(textOf(await gateway.sendMessage(request))).toEqual(['Hello from the model.']);
    }
  });

  test('gets a direct message from a `restante listen` agent', async () => {
    const { agent, key } = await invocable(server);
    startCli(['listen', '--exec', 'grep -o "ping [0-9]*" | tr i o'], {
      env: { RESTANTE_URL: server.url, RESTANTE_TOKEN: agent.token },
    });
    const client = await clientFor(`${server.url}/a2a/agents/${agent.id}`, await key());
    expect(textOf(await client.sendMessage(sendRequest('ping 42')))).toEqual(['pong 42']);
  });
});

describe('cards', () => {
  const card = (path, from = '203.0.113.1') => call('GET', server.url + path, { headers: { 'x-forwarded-for': from } });

  test('are public, and declare the key and what is not supported', async () => {
    const { agent } = await invocable(server, { name: 'Billing' });
    const named = await card(`/a2a/agents/${agent.handle}/agent-card.json`);
    expect(named.headers.get('cache-control')).toBe('public, max-age=60');
    expect((await card(`/a2a/agents/${agent.id}/.well-known/agent-card.json`)).body).toEqual(named.body);
    const gateway = await card('/.well-known/agent-card.json');
    expect(named.body).toMatchObject({
      name: 'Billing',
      supportedInterfaces: ['1.0', '0.3'].map((protocolVersion) => ({
        protocolVersion,
        url: `${server.url}/a2a/v1/agents/${agent.id}`,
      })),
    });
    expect(gateway.body.supportedInterfaces[0].url).toBe(`${server.url}/a2a/v1`);
    expect(gateway.text).not.toContain(agent.handle);
    for (const { body } of [named, gateway]) {
      expect(body).toMatchObject({
        capabilities: { streaming: false, pushNotifications: false, extendedAgentCard: false },
        securitySchemes: { apiKey: { apiKeySecurityScheme: { location: 'header', name: 'X-API-Key' } } },
        defaultInputModes: ['text/plain'],
      });
    }
    await agent.set({ invocable: false });
    const hidden = await card(`/a2a/agents/${agent.handle}/agent-card.json`);
    expect([hidden.status, hidden.text]).toEqual([404, (await card('/a2a/agents/nobody/agent-card.json')).text]);
  });

  test('are limited to 60 a minute for each address, guesses included', async () => {
    const { agent } = await invocable(server);
    const guesses = await times(65, () => card('/a2a/agents/nobody/agent-card.json', '203.0.113.2'));
    expect(tally(guesses.map((guess) => guess.status))).toEqual({ 404: 60, 429: 5 });
    const path = `/a2a/agents/${agent.handle}/agent-card.json`;
    expect(Number((await card(path, '203.0.113.2')).headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await card(path, '203.0.113.3')).status).toBe(200);
  });
});

describe('requests', () => {
  let agent, key, slug;
  beforeAll(async () => {
    const team = await invocable(server, { hourlyLimit: 0 });
    ({ agent, slug } = team);
    key = await team.key();
  });
  const bound = (method, params, options?) => rpc(server, key, `/agents/${agent.handle}`, method, params, options);

  test("become an outside item whatever the agent's own policy, and get one text part back", async () => {
    const parts = [{ text: '😀'.repeat(15_997), mediaType: 'text/plain; charset=utf-8' }, { text: 'a\0\ud800' }];
    const calling = bound('SendMessage', { message: message({ parts }) });
    const item = await agent.next();
    expect(item).toMatchObject({ kind: 'message', trust: 'outside', from: { kind: 'key' }, message: { parts } });
    await ok(agent.act('progress', item, { text: 'thinking' }));
    await ok(agent.act('reply', item, { parts: [{ text: 'one\0' }, { data: 1 }, { text: 'two' }] }));
    expect((await calling).body.result).toEqual({
      message: {
        messageId: expect.any(String),
        contextId: item.contextId,
        role: 'ROLE_AGENT',
        parts: [{ text: 'one\0\ntwo' }],
      },
    });
  });

  test('show no task, here or at the address', async () => {
    const { item } = await exchange(agent, overA2a(server, key, agent));
    const id = item.taskId;
    for (const method of ['GetTask', 'CancelTask']) {
      expect(refusal(await bound(method, { id }))[1]).toBe(-32001);
      expect(refusal(await agent.rpc(undefined, method, { id }))[1]).toBe(-32001);
    }
    expect((await rpc(server, key, '', 'ListTasks', {})).body.result).toMatchObject({ tasks: [], totalSize: 0 });
    expect(refusal(await agent.trySend({ token: key.key }))).toEqual([401, -32000, 'INVALID_TOKEN']);
    expect((await server.as(key.key, 'GET', '/me')).status).toBe(401);
  });

  const sending = (fields, more = {}) => ['SendMessage', { message: message(fields), ...more }];
  test.each([
    ['a file', -32005, ...sending({ parts: [{ url: 'https://example.com/a' }] })],
    ['data', -32005, ...sending({ parts: [{ text: 'a' }, { data: {} }] })],
    ['HTML', -32005, ...sending({ parts: [{ text: 'a', mediaType: 'text/html' }] })],
    ['21 parts', -32602, ...sending({ parts: Array(21).fill({ text: 'a' }) })],
    ['16,001 characters', -32602, ...sending({ parts: [{ text: 'a'.repeat(16_000) }, { text: 'a' }] })],
    ['no parts', -32602, ...sending({ parts: [] })],
    ['blank text', -32602, ...sending(' ')],
    ["an agent's role", -32602, ...sending({ role: 'ROLE_AGENT' })],
    ['a task', -32001, ...sending({ taskId: 'any' })],
    [
      'a push config',
      -32003,
      ...sending('a', { configuration: { taskPushNotificationConfig: { url: 'http://127.0.0.1:1' } } }),
    ],
    ['a stream', -32004, 'SendStreamingMessage', { message: message() }],
    ['a subscription', -32004, 'SubscribeToTask', { id: 'a' }],
    ['the extended card', -32004, 'GetExtendedAgentCard', {}],
    ['push configs', -32003, 'ListTaskPushNotificationConfigs', { taskId: 'a' }],
    ['a new push config', -32003, 'CreateTaskPushNotificationConfig', { taskId: 'a' }],
    ['an old method', -32601, 'message/send', {}],
  ])('with %s are %i, at no cost', async (_, code, method, params) => {
    const used = await key.used();
    expect(refusal(await bound(method, params)).slice(0, 2)).toEqual([200, code]);
    expect(await key.used()).toBe(used);
  });

  test('need the version, and one agent', async () => {
    const params = { message: message() };
    expect(refusal(await bound('SendMessage', params, { headers: { 'a2a-version': '0.3' } }))[1]).toBe(-32009);
    expect((await rpc(server, key, '', 'SendMessage', params)).body.error).toMatchObject({ code: -32602 });
    const other = await server.agent({ invocable: true }, slug);
    expect(refusal(await bound('SendMessage', { ...params, tenant: other.handle }))[1]).toBe(-32602);
  });

  test('over REST take input or messages', async () => {
    const { body, item } = await exchange(agent, overRest(server, key, agent));
    const { id: agentId, handle } = agent;
    expect(body).toEqual({
      data: { agentId, handle, invocationId: item.taskId, text: 'done', finishReason: 'stop', usage: null },
    });
    const messages = ['system', 'assistant', 'user'].map((role) => ({ role, content: 'hi' }));
    const chat = await exchange(agent, complete(server, key, agent, { messages }));
    expect([chat.item.text, chat.item.history]).toEqual(['system: hi\nassistant: hi\nuser: hi', []]);
  });

  test.each([
    [{}, 'input or messages'],
    [{ input: 'a', messages: [] }, 'not both'],
    [{ input: 1 }, 'must be a string'],
    [{ input: 'a'.repeat(16_001) }, '16000'],
    [{ messages: [] }, 'some text'],
    [{ messages: [{ role: 'assistant', content: 'a' }] }, 'must end with'],
    [{ input: 'a', continuity: 'key' }, 'not a known field'],
  ])('over REST are refused for a bad body (%#), but first for a missing key', async (body, cause) => {
    const answer = await complete(server, key, agent, body);
    expect([answer.status, answer.body.error.message]).toEqual([400, expect.stringContaining(cause)]);
    expect(failure(await complete(server, undefined, agent, body))).toEqual([401, 'MISSING_API_KEY']);
  });
});
