import { call, message, ok, useSharedServer } from '../support/index.js';

const server = useSharedServer();
let agent, caller;
beforeAll(async () => ([agent, caller] = [await server.agent(), await server.member()]));

function rest(method, path, body?, { token = caller.token, at = agent.url, ...headers } = {}) {
  return call(method, at + path, { token, body, headers: { 'a2a-version': '1.0', ...headers } });
}

const send = (options?, fields?) => rest('POST', '/message:send', { message: message('hi', fields) }, options);

function statusOf({ status, body: { error } }) {
  expect(error).toMatchObject({ code: status, message: expect.any(String) });
  expect(error.details[0]['@type']).toBe('type.googleapis.com/google.rpc.ErrorInfo');
  return `${status} ${error.status} ${error.details[0].reason}`;
}

test('the card lists both bindings at the address, JSON-RPC first', async () => {
  const { supportedInterfaces } = await ok(rest('GET', '/.well-known/agent-card.json'));
  expect(supportedInterfaces).toEqual(
    ['JSONRPC', 'HTTP+JSON'].map((protocolBinding) => ({
      url: agent.address,
      protocolBinding,
      protocolVersion: '1.0',
    })),
  );
});

test('both bindings show the same task', async () => {
  const { task } = await ok(send());
  expect(await ok(rest('GET', `/tasks/${task.id}`))).toEqual(await agent.task(caller, task));
});

test.each([
  [{}, 'application/json'],
  [{ 'content-type': 'application/a2a+json' }, 'application/a2a+json'],
  [{ accept: 'application/a2a+json, application/json' }, 'application/a2a+json'],
  [{ 'content-type': 'application/a2a+json', accept: 'application/json' }, 'application/json'],
  [{ accept: 'text/html' }, 'application/json'],
])('a request with %j is answered in %s', async (headers, type) => {
  expect((await send(headers)).headers.get('content-type')).toBe(type);
  expect((await send(headers, { role: 'nobody' })).headers.get('content-type')).toBe(type);
});

test('a query may use either spelling, enum numbers, empty values and the version', async () => {
  const { task } = await ok(send({}, { contextId: 'true' }));
  await ok(rest('POST', `/tasks/${task.id}:cancel`));
  const query = 'context_id=true&status=5&include_artifacts=True&historyLength=0&pageSize=&A2A-Version=1.0';
  const { tasks } = await ok(call('GET', `${agent.url}/tasks?${query}`, { token: caller.token }));
  expect(tasks).toEqual([{ id: task.id, contextId: 'true', status: expect.anything() }]);
});

test('the path names the task, whatever the body or query says', async () => {
  const [{ task }, { task: other }] = [await ok(send()), await ok(send())];
  expect((await ok(rest('GET', `/tasks/${task.id}?id=${other.id}`))).id).toBe(task.id);
  expect((await ok(rest('POST', `/tasks/${task.id}:cancel`, { id: other.id }))).id).toBe(task.id);
  await ok(rest('GET', `/tasks/${task.id}/pushNotificationConfigs?task_id=${other.id}`));
});

test.each(['GET', 'POST'])('%s subscribes, and events have no envelope', async (method) => {
  const { task } = await ok(send());
  const headers = { 'a2a-version': '1.0', authorization: `Bearer ${caller.token}` };
  const response = await fetch(`${agent.url}/tasks/${task.id}:subscribe`, { method, headers });
  const { status } = await ok(rest('POST', `/tasks/${task.id}:cancel`));
  const events = [...(await response.text()).matchAll(/^data: (.*)$/gm)].map(([, json]) => JSON.parse(json));
  expect(events).toEqual([{ task }, { statusUpdate: { taskId: task.id, contextId: task.contextId, status } }]);
});

test.each([
  ['404 NOT_FOUND TASK_NOT_FOUND', () => rest('GET', '/tasks/none')],
  ['404 NOT_FOUND AGENT_NOT_FOUND', () => send({ at: `${server.url}/a/nobody` })],
  ['404 NOT_FOUND NOT_FOUND', () => rest('POST', '/message:shout')],
  ['400 FAILED_PRECONDITION VERSION_NOT_SUPPORTED', () => send({ 'a2a-version': '0.3' })],
  ['400 FAILED_PRECONDITION UNSUPPORTED_OPERATION', () => rest('GET', '/extendedAgentCard')],
  ['400 INVALID_ARGUMENT CONTENT_TYPE_NOT_SUPPORTED', () => send({}, { parts: [{ raw: 'AA==' }] })],
  ['400 INVALID_ARGUMENT INVALID_JSON', () => rest('POST', '/message:stream', '{')],
  ['400 INVALID_ARGUMENT INVALID_REQUEST', () => rest('POST', '/message:send', [])],
  ['400 INVALID_ARGUMENT INVALID_REQUEST', () => rest('GET', '/tasks?pageSize=1&pageSize=2')],
  ['400 INVALID_ARGUMENT INVALID_REQUEST', () => rest('GET', '/tasks?includeArtifacts=maybe')],
  ['400 INVALID_ARGUMENT INVALID_REQUEST', () => rest('GET', '/tasks/%E0')],
  ['413 INVALID_ARGUMENT REQUEST_TOO_LARGE', () => send({}, { metadata: { large: 'x'.repeat(2 ** 20) } })],
  ['401 UNAUTHENTICATED INVALID_TOKEN', () => send({ token: 'wrong' })],
  ['403 PERMISSION_DENIED CALLER_NOT_ALLOWED', () => send({ token: null })],
])('an error is a google.rpc.Status: %s', async (expected, calling) => {
  expect(statusOf(await calling())).toBe(expected);
});

test('a second cancel, a limit and a pause have their statuses', async () => {
  const limited = await server.agent({ teamHourlyLimit: 1 });
  const at = { at: limited.url };
  const { task } = await ok(send(at));
  const cancel = () => rest('POST', `/tasks/${task.id}:cancel`, undefined, at);
  await ok(cancel());
  expect(statusOf(await cancel())).toBe('400 FAILED_PRECONDITION TASK_NOT_CANCELABLE');
  const over = await send(at);
  expect(statusOf(over)).toBe('429 RESOURCE_EXHAUSTED TEAM_HOURLY_LIMIT');
  expect(over.body.error.details[1].retryDelay).toBe(`${over.headers.get('retry-after')}s`);
  await limited.set({ paused: true });
  expect(statusOf(await send(at))).toBe('503 UNAVAILABLE AGENT_PAUSED');
});

test('the address with a final slash still speaks JSON-RPC', async () => {
  expect((await rest('POST', '/?a=b', '{')).body).toMatchObject({ jsonrpc: '2.0', error: { code: -32700 } });
});
