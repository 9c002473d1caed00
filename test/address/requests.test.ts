import { gzipSync } from 'node:zlib';
import { call, message, officialClient, ok, refusal, sendRequest, times, useSharedServer } from '../support/index.js';

const server = useSharedServer();
let member;
let agent;
beforeAll(async () => {
  member = await server.member();
  agent = await server.agent();
});

const post = (body, { url = agent.url, headers = { 'a2a-version': '1.0' } } = {}) =>
  call('POST', url, { token: member.token, body, headers });
const envelope = (method, params) => ({ jsonrpc: '2.0', id: 'r', method, params });
const sending = (fields) => JSON.stringify(envelope('SendMessage', { message: message(fields) }));
const nested = (depth) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));

describe('a refused request gets its error as JSON and stores nothing', () => {
  afterEach(async () => expect(await agent.look()).toEqual([]));

  test.each([
    ['broken JSON', '{"jsonrpc":', [200, -32700, 'INVALID_JSON']],
    [
      'bytes that are not UTF-8',
      Buffer.from(sending({ parts: [{ text: 'café' }] }), 'latin1'),
      [200, -32700, 'INVALID_JSON'],
    ],
    ['no body', undefined, [200, -32700, 'INVALID_JSON']],
    ['a batch', [envelope('ListTasks')], [200, -32600, 'NOT_A_REQUEST']],
    ['a bare value', '7', [200, -32600, 'NOT_A_REQUEST']],
    ['another JSON-RPC version', { ...envelope('ListTasks'), jsonrpc: '1.0' }, [200, -32600, 'NOT_A_REQUEST']],
    [
      'no id',
      { jsonrpc: '2.0', method: 'SendMessage', params: { message: message() } },
      [200, -32600, 'NOT_A_REQUEST'],
    ],
    ['an A2A 0.3 method', envelope('message/send', {}), [200, -32601, 'METHOD_NOT_FOUND']],
    ['a method that every object has', envelope('constructor', {}), [200, -32601, 'METHOD_NOT_FOUND']],
    ['the extended card', envelope('GetExtendedAgentCard'), [200, -32004, 'UNSUPPORTED_OPERATION']],
    [
      'a file by URL',
      sending({ parts: [{ url: 'https://example.com/a' }] }),
      [200, -32005, 'CONTENT_TYPE_NOT_SUPPORTED'],
    ],
    [
      'a file inline',
      sending({ parts: [{ text: 'see' }, { raw: 'aGk=' }] }),
      [200, -32005, 'CONTENT_TYPE_NOT_SUPPORTED'],
    ],
    ['over 1 MiB', sending({ unknown: 'x'.repeat(2 ** 20) }), [413, -32600, 'REQUEST_TOO_LARGE']],
    ['nesting past 64', sending({ parts: [{ data: nested(60) }] }), [200, -32602, 'INVALID_REQUEST']],
    ['half a million brackets', '['.repeat(500_000) + ']'.repeat(500_000), [200, -32602, 'INVALID_REQUEST']],
    [
      'a number past a double',
      sending({ parts: [{ data: 7 }] }).replace('"data":7', '"data":1e999'),
      [200, -32602, 'INVALID_REQUEST'],
    ],
  ])('%s', async (_name, body, expected) => {
    const answer = await post(body);
    expect(refusal(answer)).toEqual(expected);
    expect(answer.body.error.data[0]['@type']).toBe('type.googleapis.com/google.rpc.ErrorInfo');
  });

  test.each([
    ['SendMessage', [], 'params'],
    ['SendMessage', {}, 'message'],
    ['SendMessage', { message: message({ messageId: '' }) }, 'message.messageId'],
    ['SendMessage', { message: message({ messageId: 7 }) }, 'message.messageId'],
    ['SendMessage', { message: message({ messageId: 'x'.repeat(257) }) }, 'message.messageId'],
    ['SendMessage', { message: message({ message_id: 'twice' }) }, 'message.messageId'],
    ['SendMessage', { message: message({ contextId: 'a\0b' }) }, 'message.contextId'],
    ['SendMessage', { message: message({ role: 'ROLE_AGENT' }) }, 'message.role'],
    ['SendMessage', { message: message({ role: undefined }) }, 'message.role'],
    ['SendMessage', { message: message({ parts: [] }) }, 'message.parts'],
    ['SendMessage', { message: message({ parts: Array(101).fill({ text: 'a' }) }) }, 'message.parts'],
    ['SendMessage', { message: message({ parts: [{ text: 'a'.repeat(31_999) }, { data: 10 }] }) }, 'message.parts'],
    ['SendMessage', { message: message({ parts: [{ text: {} }] }) }, 'message.parts[0].text'],
    ['SendMessage', { message: message({ parts: [{ text: 'a' }, {}] }) }, 'message.parts[1]'],
    ['SendMessage', { message: message({ parts: [{ text: 'a', data: 1 }] }) }, 'message.parts[0]'],
    ['SendMessage', { message: message({ metadata: { a: 'x'.repeat(128 * 1024) } }) }, 'message.metadata'],
    [
      'SendMessage',
      { message: message(), configuration: { returnImmediately: 'false' } },
      'configuration.returnImmediately',
    ],
    ['GetTask', {}, 'id'],
    ['GetTask', { id: 'a', historyLength: -1 }, 'historyLength'],
    ['CancelTask', { id: 7 }, 'id'],
    ['ListTasks', { pageSize: 101 }, 'pageSize'],
    ['ListTasks', { pageToken: 'made-up' }, 'pageToken'],
    ['ListTasks', { status: 'RUNNING' }, 'status'],
    ['ListTasks', { statusTimestampAfter: '2026-02-31T00:00:00Z' }, 'statusTimestampAfter'],
  ])('%s case %# names its field', async (method, params, field) => {
    const { status, body } = await post(envelope(method, params));
    expect([status, body.id, body.error.code]).toEqual([200, 'r', -32602]);
    expect(body.error.message.startsWith(`${field} `)).toBe(true);
    expect(body.error.data[1].fieldViolations[0].field).toBe(field);
  });

  test.each([{}, { 'a2a-version': '0.3' }, { 'a2a-version': '1.1' }])('the version %j', async (headers) => {
    const answer = await post(sending({}), { headers });
    expect(refusal(answer)).toEqual([200, -32009, 'VERSION_NOT_SUPPORTED']);
    expect(answer.body.error.message).toContain('A2A-Version: 1.0');
  });

  test('a small body that inflates past the limit', async () => {
    const body = gzipSync(sending({ unknown: 'x'.repeat(20 * 2 ** 20) }));
    expect((await post(body, { headers: { 'a2a-version': '1.0', 'content-encoding': 'gzip' } })).status).toBe(413);
  });

  test.each(['nobody-here', '%00', 'x'])('the address %s', async (handle) => {
    expect(refusal(await post(sending({}), { url: `${server.url}/a/${handle}` }))).toEqual([
      404,
      -32000,
      'AGENT_NOT_FOUND',
    ]);
  });

  test('a path that cannot be decoded', async () => {
    expect(refusal(await post(sending({}), { url: `${server.url}/a/%E0%A4%A` }))).toEqual([
      200,
      -32602,
      'INVALID_REQUEST',
    ]);
  });
});

describe('an accepted request', () => {
  let open;
  beforeAll(async () => (open = await server.agent()));

  test('may name its version, address and body in any of the usual ways', async () => {
    const answers = [
      await post(sending({}), { url: `${open.url}/` }),
      await post(sending({}), { url: `${server.url}/a/@${open.handle.toUpperCase()}` }),
      await post(sending({}), { url: `${open.url}?A2A-Version=1.0`, headers: {} }),
      await post(sending({}), { url: open.url, headers: { 'a2a-version': '1.0.3' } }),
      await post(`\uFEFF${sending({})}\r\n`, { url: open.url }),
    ];
    expect(answers.map((answer) => answer.body.result.task.status.state)).toEqual(
      Array(5).fill('TASK_STATE_SUBMITTED'),
    );
  });

  test("may use ProtoJSON's other spellings, and comes back in the plain one without unknown fields", async () => {
    const parts = [{ text: 'a', media_type: 'text/plain', kind: 'text', url: null }, { data: null }];
    const given = { message_id: 'm', context_id: 'c', task_id: null, role: 1, parts, metadata: null, kind: 'message' };
    const { task } = (
      await ok(
        open.rpc(member, 'SendMessage', {
          message: given,
          configuration: { history_length: '5', return_immediately: true },
        }),
      )
    ).result;
    const expected = [{ text: 'a', mediaType: 'text/plain' }, { data: null }];
    expect(task.history).toEqual([
      { messageId: 'm', contextId: 'c', taskId: task.id, role: 'ROLE_USER', parts: expected },
    ]);
    expect(await open.task(member, task)).toEqual(task);
  });

  test('keeps text and data exactly, both ways, up to every limit', async () => {
    const fresh = await server.agent();
    const text = ' \0 \ud800 \udfff \\u0000 \u202e "\'; --\r\n\ufeff';
    const data = JSON.parse(`{"__proto__":{"a":1},"constructor":"x","k\\u0000":${JSON.stringify(text)}}`);
    const parts = [{ text }, { data, metadata: data }, { data: nested(57) }];
    const task = await fresh.send(member, { parts, metadata: data, contextId: '😀'.repeat(256) });
    const item = await fresh.next();
    await ok(fresh.act('reply', item, { parts }));
    const { history, artifacts } = await fresh.task(member, task);
    for (const holder of [item.message, ...history, ...artifacts])
      expect(JSON.stringify(holder.parts)).toBe(JSON.stringify(parts));
    expect((await fresh.send(member, '😀'.repeat(32_000))).history[0].parts[0].text).toHaveLength(64_000);
  });

  test("must name its task's own context", async () => {
    const task = await open.send(member);
    const answer = await open.trySend(member, 'more', { taskId: task.id, contextId: 'another' });
    expect(answer.body.error).toMatchObject({ code: -32602, message: expect.stringContaining('message.contextId') });
  });

  test('is not failed by a bad neighbour in its group', async () => {
    const fresh = await server.agent();
    await server.sql(`ALTER TABLE tasks ADD CONSTRAINT poison CHECK (context_id <> 'poison') NOT VALID`);
    const answers = await times(40, (n) => fresh.trySend(member, 'hi', { contextId: n === 20 ? 'poison' : 'fine' }));
    await server.sql('ALTER TABLE tasks DROP CONSTRAINT poison');
    const [failed] = answers.splice(20, 1);
    expect(refusal(failed)).toEqual([500, -32603, 'INTERNAL']);
    expect(failed.text).not.toContain('poison');
    expect(answers.filter((answer) => answer.body.result)).toHaveLength(39);
    expect(await fresh.look()).toHaveLength(39);
    expect(server.takeLoggedErrors()).toHaveLength(1);
  });
});

test('the official client can read the reason and the delay of a refusal', async () => {
  const limited = await server.agent({ teamHourlyLimit: 0 });
  const client = await officialClient(limited.address, member.token);
  const error = await client.sendMessage(sendRequest()).catch((thrown) => thrown);
  expect(JSON.stringify(error)).toMatch(/TEAM_HOURLY_LIMIT.*"retryAfterSeconds":"3600"/);
});
