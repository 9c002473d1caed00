import fc from 'fast-check';
import { call, message, ok, useServer } from '../support/index.js';
import { fingerprinter } from './support.js';

const server = useServer();
const SEEDED = { seed: 1, endOnFailure: true };

/** Any UTF-16 code units: U+0000, controls and lone surrogates among them. */
const anyText = fc.string({
  unit: fc.oneof(
    fc.constantFrom('\0', '\ud800', '\udc00', '"', '\\', "'", '$', '%', '\ufeff', '😀'),
    fc.integer({ min: 0, max: 0xffff }).map(String.fromCharCode),
  ),
});
const asSent = (value) => JSON.parse(JSON.stringify(value));
const anyJson = fc.jsonValue({ maxDepth: 4, stringUnit: 'binary' }).map(asSent);
const anyObject = fc.dictionary(fc.oneof(anyText, fc.constantFrom('__proto__', 'constructor')), anyJson, {
  maxKeys: 4,
});
const awkward = fc.oneof(
  anyJson,
  anyText,
  fc.constantFrom(null, true, '', '0', -1, 0.5, 2 ** 31, 2 ** 53, 1e300, [], [null], [[]], {}, 'x'.repeat(300)),
  fc.constantFrom('0000-00-00T00:00:00Z', '9999-12-31T23:59:60Z', '+275760-09-14T00:00:00Z', 'MCAw', '{}'),
);

function placesIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

/** Each changes a body in one place: a value replaced or dropped, or its bytes cut or overwritten. */
const mutation = fc.oneof(
  { weight: 6, arbitrary: fc.record({ at: fc.nat(), value: awkward }) },
  { weight: 1, arbitrary: fc.record({ at: fc.nat(), drop: fc.constant(true) }) },
  { weight: 1, arbitrary: fc.record({ at: fc.nat(), byte: fc.option(fc.integer({ min: 0, max: 255 })) }) },
);

function mutate(valid, { at, value, drop, byte }) {
  const body = asSent(valid);
  if (byte !== undefined) {
    const bytes = Buffer.from(JSON.stringify(body));
    return byte === null
      ? bytes.subarray(0, at % bytes.length)
      : bytes.fill(byte, at % bytes.length, (at % bytes.length) + 1);
  }
  const places = placesIn(body);
  const [owner, key] = places[at % places.length];
  if (drop) delete owner[key];
  else owner[key] = value;
  return JSON.stringify(body);
}

const HALF_WRITTEN = `SELECT id FROM tasks t
  WHERE last_seq <> (SELECT count(*) FROM task_events WHERE task_id = t.id)
    OR (SELECT count(*) FROM task_events WHERE task_id = t.id AND author = 'caller' AND in_history)
      <> (SELECT count(*) FROM inbox_items WHERE task_id = t.id AND kind = 'message')`;

test('any text and data come back exactly as sent, to the agent and to the caller', async () => {
  const [agent, member] = [await server.agent(), await server.member()];
  const part = fc.oneof(fc.record({ text: anyText }), fc.record({ data: anyJson, metadata: anyObject }));
  const parts = fc.array(part, { minLength: 1, maxLength: 4 });
  const roundTrip = fc.asyncProperty(parts, anyObject, parts, async (asked, metadata, answered) => {
    const task = await agent.send(member, { parts: asked, metadata });
    const item = await agent.next();
    await ok(agent.act('reply', item, { parts: answered }));
    const { history } = await agent.task(member, task);
    const got = [item.message.parts, item.message.metadata, history[0].parts, history[1].parts];
    expect(JSON.stringify(got)).toBe(JSON.stringify([asked, metadata, asked, answered]));
  });
  await fc.assert(roundTrip, { ...SEEDED, numRuns: 60 });
});

describe('a mutated body gets no 500, no hang and no partial write', () => {
  const parts = [{ text: 'a', mediaType: 'text/plain', filename: 'a', metadata: { a: 1 } }, { data: { a: [1] } }];
  const artifact = {
    artifactId: 'a',
    name: 'a',
    description: 'a',
    parts: [...parts, { raw: 'YQ==' }],
    extensions: ['a'],
  };
  const send = ({ task }, more = {}) => ({
    message: message({
      parts,
      metadata: { a: 1 },
      extensions: ['a'],
      referenceTaskIds: [task.id],
      contextId: task.contextId,
      ...more,
    }),
    configuration: { historyLength: 1, returnImmediately: true, acceptedOutputModes: ['text/plain'] },
    metadata: { a: 1 },
  });
  const rpc = (method, params) => ({ jsonrpc: '2.0', id: 1, method, params });
  const address = (body) => (given) => ['POST', `/a/${given.agent.handle}`, given.caller, body(given)];
  const inbox =
    (verb, body) =>
    ({ agent, item }) => ['POST', `/api/v1/inbox/${item.id}/${verb}`, agent, { leaseToken: item.leaseToken, ...body }];
  const filters = {
    contextId: 'a',
    status: 1,
    pageSize: 1,
    pageToken: '',
    statusTimestampAfter: '2026-01-01T00:00:00Z',
  };
  const skills = [{ id: 'a', name: 'a', description: 'a', tags: ['a'], examples: ['a'] }];

  // No body holds a URL, so no mutation can make the server call anything.
  const REQUESTS = {
    SendMessage: address((given) => rpc('SendMessage', send(given))),
    'a follow-up': address((given) => rpc('SendMessage', send(given, { taskId: given.task.id }))),
    'message:send': (given) => ['POST', `/a/${given.agent.handle}/message:send`, given.caller, send(given)],
    GetTask: address(({ task }) => rpc('GetTask', { id: task.id, historyLength: 1 })),
    ListTasks: address(() => rpc('ListTasks', { ...filters, includeArtifacts: true, historyLength: 1 })),
    reply: inbox('reply', { parts, artifacts: [artifact], state: 'input-required' }),
    replies: ({ agent, item: { id, leaseToken } }) => [
      'POST',
      '/api/v1/inbox/replies',
      agent,
      { replies: [{ id, leaseToken, text: 'a', state: 'input-required' }] },
    ],
    progress: inbox('progress', { text: 'a', artifact, append: true, lastChunk: false }),
    "an agent's settings": ({ agent }) => [
      'PATCH',
      `/api/v1/agents/${agent.handle}`,
      { token: server.adminToken },
      {
        name: 'a',
        description: 'a',
        skills,
        allowedHandles: [],
        hourlyLimit: 1,
        leaseSeconds: 300,
        taskTtlSeconds: 86_400,
      },
    ],
    'an MCP call': ({ agent, caller, task }) => [
      'POST',
      '/mcp',
      caller,
      rpc('tools/call', {
        name: 'send_message',
        arguments: { to: agent.handle, text: 'a', contextId: 'a', forTaskId: task.id },
      }),
    ],
  };

  test.each(Object.keys(REQUESTS))('%s', async (name) => {
    const [agent, caller] = [await server.agent(), await server.agent()];
    const fingerprint = await fingerprinter(server);
    const headers = { 'a2a-version': '1.0', accept: 'application/json, text/event-stream' };
    const outcomes = new Set();
    let given, before;

    const attempt = fc.asyncProperty(mutation, async (change) => {
      given ??= { agent, caller, task: await agent.send(caller), item: await agent.next({ leaseSeconds: 3600 }) };
      before ??= await fingerprint();
      const [method, path, { token }, valid] = REQUESTS[name](given);
      const body = mutate(valid, change);
      const { status, text } = await call(method, server.url + path, {
        token,
        body,
        headers,
        signal: AbortSignal.timeout(60_000),
      });
      expect(status).toBeLessThan(500);
      expect(text).not.toMatch(/"code":-32603|INTERNAL/);
      const refused = status >= 400 || /"error":\{|"isError":true/.test(text);
      outcomes.add(refused);
      if (refused) return expect(await fingerprint()).toEqual(before);
      before = undefined;
      if (name !== 'reply' && name !== 'replies') return;
      given = undefined;
      // The answer's delivery is the one write that follows later.
      await caller.next({ leaseSeconds: 3600 });
    });
    await fc.assert(attempt, { ...SEEDED, numRuns: 80 });
    expect([...outcomes].sort()).toEqual([false, true]);
    expect(await server.sql(HALF_WRITTEN)).toEqual([]);
  });
});
