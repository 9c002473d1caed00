import { randomUUID } from 'node:crypto';
import { jest } from '@jest/globals';
import { answerText, artifactText } from '#client';
import { Relay } from '#relay';
import { invocable, overRest } from '../invoke/support.js';
import { ok, startReceiver, until } from '../support/index.js';
import { chunk, made, said, sendJson, startScriptedAgent, status, task } from './support/scripted-agent.js';
import { startSdkAgent } from './support/sdk-agent.js';
import { useTeam } from './support/team.js';

const team = useTeam();
const ANSWER = [task('completed', { artifacts: [made('It is 42.')] })];

function inMemory() {
  const records = new Map();
  return {
    get: async (key) => records.get(key),
    set: async (key, value) => void records.set(key, value),
    delete: async (key) => void records.delete(key),
  };
}

function handlerFor(url, settings = {}) {
  const relay = new Relay({ url, fetch, links: inMemory(), contexts: inMemory(), frame: true, ...settings });
  return (job) => relay.answer(job);
}

async function scripted(script) {
  const server = await startScriptedAgent(script);
  team.afterTest(server.close);
  return server;
}

async function relayingTo(url, settings?) {
  const agent = await team.agent({ maxAttempts: 1 });
  agent.handleWith(handlerFor(url, settings));
  return agent;
}

async function ask(url, settings?) {
  return team.member.ask((await relayingTo(url, settings)).handle, 'Go');
}

const outcomeOf = (answered) => [answered.status.state.replace('TASK_STATE_', ''), answerText(answered)];
const failingOf = (agent) =>
  until(async () => (await team.admin.call('GET', `/agents/${agent.handle}/status`)).failing);
const rpcError =
  (code, message, httpStatus = 200) =>
  ({ rpc }, response) => (sendJson(response, rpc({ error: { code, message } }), httpStatus), true);

describe('cards', () => {
  test.each([
    ['says 0.2.0', { card: { protocolVersion: '0.2.0' } }],
    ['has no version', { card: { protocolVersion: undefined } }],
    ['claims 1.0', { card: { protocolVersion: '1.0' } }],
    ['is only at agent.json', { cardPath: '/.well-known/agent.json' }],
    ['has a skill without tags', { card: { skills: [{ id: 's', name: 'Skill' }] } }],
    ['names a relative URL', { card: { url: '/rpc' } }],
    [
      'prefers gRPC',
      { card: { preferredTransport: 'GRPC', additionalInterfaces: [{ url: '/rpc', transport: 'JSONRPC' }] } },
    ],
  ])('a 0.3 server whose card %s answers', async (_name, script) => {
    const server = await scripted({ events: ANSWER, ...script });
    expect(outcomeOf(await ask(server.url))).toEqual(['COMPLETED', 'It is 42.']);
    expect(server.methods().filter((method) => method === 'message/stream')).toHaveLength(1);
  });

  test('a 1.0 server whose card claims 0.3 answers', async () => {
    // The SDK's server logs the call in 0.3 that it refuses.
    const log = jest.spyOn(console, 'error').mockImplementation(() => undefined);
    team.afterTest(() => log.mockRestore());
    const server = await startSdkAgent(({ say }) => say('It is 42.'));
    team.afterTest(server.stop);
    const card = await scripted({
      card: { url: `${server.url}/rpc` },
      intercept: (_call, response) => response.writeHead(405).end(),
    });
    expect(outcomeOf(await ask(card.url))).toEqual(['COMPLETED', 'It is 42.']);
  });

  test('the version that worked is used for the next message', async () => {
    const server = await scripted({ events: ANSWER, card: { protocolVersion: '1.0' } });
    const agent = await relayingTo(server.url);
    for (const text of ['One', 'Two']) await team.member.ask(agent.handle, text);
    expect(server.methods()).toEqual(['SendStreamingMessage', 'message/stream', 'message/stream']);
  });

  test('"REST" is taken for HTTP+JSON', async () => {
    const message = { messageId: 'm', role: 'ROLE_AGENT', content: [{ text: 'It is 42.' }] };
    const server = await scripted({
      card: { preferredTransport: 'REST' },
      intercept: ({ path }, response) => path === '/rpc/v1/message:stream' && (sendJson(response, { message }), true),
    });
    expect(outcomeOf(await ask(server.url))).toEqual(['COMPLETED', 'It is 42.']);
  });

  test.each(['', '/agents/one'])('an inner port is left alone, for a server at "%s/"', async (base) => {
    const inner = await scripted({ events: [said('From another program')] });
    const cardPath = `${base}/.well-known/agent-card.json`;
    const server = await scripted({ events: ANSWER, cardPath, card: { url: `${inner.url}/rpc` } });
    expect(outcomeOf(await ask(server.url + base))).toEqual(['COMPLETED', 'It is 42.']);
    expect([server.requests.at(-1).path, inner.requests]).toEqual([`${base}/rpc`, []]);
  });

  test('a server that only claims to stream is sent a plain call', async () => {
    const intercept = (call, response) =>
      call.method === 'message/stream' && rpcError(-32004, 'No streams')(call, response);
    expect(outcomeOf(await ask((await scripted({ events: ANSWER, intercept })).url))).toEqual([
      'COMPLETED',
      'It is 42.',
    ]);
  });

  test('a plain JSON answer to a stream request counts, and the message is sent once', async () => {
    const server = await scripted({
      intercept: ({ rpc }, response) => (sendJson(response, rpc({ result: ANSWER[0] })), true),
    });
    expect(outcomeOf(await ask(server.url))).toEqual(['COMPLETED', 'It is 42.']);
    expect(server.methods()).toEqual(['message/stream']);
  });
});

describe('credentials', () => {
  test.each(['a card', 'a redirect'])('stay away from another origin that %s names', async (by) => {
    const other = await scripted({ events: ANSWER });
    const location = `${other.url}/rpc`;
    const target = await scripted({
      card: by === 'a card' ? { url: location } : {},
      intercept: (_call, response) => response.writeHead(by === 'a card' ? 404 : 307, { location }).end(),
    });
    const fetched = [];
    const answered = await ask(target.url, {
      credentials: () => ({ authorization: 'Bearer made-up', 'x-api-key': 'made-up' }),
      fetch: (url, init) => (fetched.push(url), fetch(url, init)),
    });

    expect(outcomeOf(answered)).toEqual(['COMPLETED', 'It is 42.']);
    for (const { headers } of target.requests)
      expect(headers).toMatchObject({ authorization: 'Bearer made-up', 'x-api-key': 'made-up' });
    expect(JSON.stringify(other.requests)).not.toContain('made-up');
    expect(fetched).toHaveLength(target.requests.length + other.requests.length);
  });
});

describe('answers', () => {
  const thought = { kind: 'text', text: 'PRIVATE musing.', metadata: { adk_thought: true } };
  const toolCall = { kind: 'data', data: { name: 'PRIVATE' }, metadata: { adk_type: 'function_call' } };
  const answer = { kind: 'text', text: 'It is 42.' };
  const history = (text) => [said('Earlier'), said('Go', 'user'), said(text)];

  test.each([
    ['beside a thought', [chunk([thought, answer]), status('completed')]],
    [
      'after thoughts and tool calls',
      [
        status('working', [thought]),
        chunk([toolCall], { id: 'b' }),
        chunk([thought]),
        chunk([answer], { append: true }),
        status('completed'),
      ],
    ],
    ['in a status beside a thought', [status('completed', [thought, answer])]],
    ['in both the artifact and the status', [chunk('It is 42.'), status('completed', 'It is 42.')]],
    ['only in a working status', [status('working', 'Looking'), status('working', 'It is 42.'), status('completed')]],
    [
      'in pieces in working statuses',
      [...['It', ' is', ' 4', '2', '.'].map((text) => status('working', text)), status('completed')],
    ],
    [
      'in growing working statuses',
      [...['It ', 'It is ', 'It is 42.'].map((text) => status('working', text)), status('completed')],
    ],
    [
      'only in history',
      [status('working', 'Looking'), status('completed')],
      task('completed', { history: history('It is 42.') }),
    ],
    ['in pieces in bare messages', [said('It '), said('is '), said('42.')]],
    ['before a closing task without it', [chunk('It is 42.'), task('completed')]],
  ])('an answer %s arrives whole and alone', async (_name, events, stored = undefined) => {
    const answered = await ask((await scripted({ events, stored })).url);
    expect(outcomeOf(answered)).toEqual(['COMPLETED', 'It is 42.']);
    expect(JSON.stringify(answered)).not.toContain('PRIVATE');
  });

  test.each([
    ['a working status', [status('working', 'Which one?'), status('input-required')]],
    ['history', [status('input-required')], task('input-required', { history: history('Which one?') })],
    ['an artifact', [chunk('Which one?'), status('input-required')]],
  ])('a question only in %s is asked', async (_name, events, stored = undefined) => {
    expect(outcomeOf(await ask((await scripted({ events, stored })).url))).toEqual(['INPUT_REQUIRED', 'Which one?']);
  });

  test('several whole messages are all kept', async () => {
    const server = await scripted({ events: [said('First.'), said('Second.')] });
    expect(outcomeOf(await ask(server.url))).toEqual(['COMPLETED', 'First.\n\nSecond.']);
  });

  test('messages that break off are no answer', async () => {
    const intercept = ({ rpc }, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.write(`data: ${JSON.stringify(rpc({ result: said('It is ') }))}\n\n`, () => response.destroy());
      return true;
    };
    const agent = await relayingTo((await scripted({ intercept })).url);
    await team.member.send(agent.handle, 'Go');
    expect(await failingOf(agent)).toMatchObject({ fault: 'unclear' });
  });

  test.each([
    ['It is 42.', 'It is 42.'],
    [[{ kind: 'data', data: { answer: 42 } }], 'Done.\n{"answer":42}'],
  ])('an invoke gets the artifact %j, and not only the closing status', async (content, output) => {
    const server = await scripted({ events: [chunk(content), status('completed', 'Done.')] });
    const { agent, key } = await invocable(team.server);
    const stop = new AbortController();
    const listening = team.as(agent.token).listen(handlerFor(server.url), { signal: stop.signal });
    team.afterTest(() => (stop.abort(), listening));
    expect((await overRest(team.server, await key(), agent)).text).toContain(JSON.stringify(output));
  });

  test('a closing status stays readable after the answer', async () => {
    const server = await scripted({ events: [chunk('It is 42.'), status('completed', 'Done.')] });
    expect(answerText(await ask(server.url))).toBe('It is 42.\n\nDone.');
  });

  test("an earlier turn's artifact is not taken for the answer", async () => {
    const stored = task('input-required', { artifacts: [made('A draft')] });
    const server = await scripted({ events: [chunk('A draft'), status('input-required', 'Good?')], stored });
    const agent = await relayingTo(server.url);
    const question = await team.member.ask(agent.handle, 'Go');
    server.script.events = [stored, status('completed', 'Sent.')];
    const answered = await team.member.ask(agent.handle, 'Yes', { taskId: question.id });
    expect(answered.status.message.parts).toEqual([{ text: 'Sent.' }]);
  });
});

describe("ADK's questions", () => {
  const call = (name, args) => ({
    kind: 'data',
    data: { id: 'c1', name, args },
    metadata: { adk_type: 'function_call' },
  });

  /** The question as the caller sees it, and the parts in which the server gets the caller's answer. */
  async function exchange(part, caller = team.member) {
    const asking = status('input-required', [part]);
    const server = await scripted({ events: [asking], stored: task('input-required', { status: asking.status }) });
    const agent = await team.agent({ whoCanWrite: 'anyone' });
    agent.handleWith(handlerFor(server.url));
    const question = await caller.ask(agent.handle, 'Go');
    server.script.events = [status('completed', 'Thanks')];
    await caller.ask(agent.handle, 'Red', { taskId: question.id });
    return [answerText(question), JSON.parse(server.requests.at(-1).text).params.message.parts];
  }

  test("are asked in words, and the caller's words become the tool's result", async () => {
    const data = { id: 'c1', name: 'adk_request_input', response: { result: 'Red' } };
    expect(await exchange(call('adk_request_input', { message: 'Which one?' }))).toEqual([
      'Which one?',
      [{ kind: 'data', data, metadata: { adk_type: 'function_response' } }],
    ]);
  });

  test("keep an outsider's answer framed", async () => {
    const [, [{ data }]] = await exchange(call('get_user_choice', { options: ['Red'] }), team.stranger);
    expect(data.response.result).toMatch(/<(outside-\w+)>\nRed\n<\/\1>$/);
  });

  test('take no words for an approval', async () => {
    const [, parts] = await exchange(call('adk_request_confirmation', {}));
    expect(parts).toEqual([{ kind: 'text', text: 'Red' }]);
  });
});

describe('many events', () => {
  const words = Array.from({ length: 1500 }, (_, n) => `word${n} `);

  test.each([
    ['chunks', words.map((word, n) => chunk(word, { append: n > 0 }))],
    ['statuses', words.map((word) => status('working', word))],
  ])('1,500 %s that arrive during a write are merged, and leave room for a reply', async (_name, events) => {
    const server = await scripted({ events: [...events, status('input-required')], stored: task('input-required') });
    const handle = handlerFor(server.url);
    const agent = await team.agent();
    let writes = 0;
    agent.handleWith((job) => handle({ ...job, progress: (update) => (writes++, job.progress(update)) }));

    const question = await team.member.ask(agent.handle, 'Go');
    expect(outcomeOf(question)).toEqual(['INPUT_REQUIRED', words.join('')]);
    expect(writes).toBeLessThan(150);
    server.script.events = [status('completed', 'Thanks')];
    expect((await team.member.ask(agent.handle, 'Yes', { taskId: question.id })).status.state).toBe(
      'TASK_STATE_COMPLETED',
    );
  });

  test.each(['streamed', 'in one task'])('101 artifacts, %s, all arrive', async (how) => {
    const texts = words.slice(0, 101);
    const events =
      how === 'streamed'
        ? [...texts.map((text, n) => chunk(text, { id: `a${n}` })), status('completed')]
        : [task('completed', { artifacts: texts.map((text, n) => made(text, `a${n}`)) })];
    const answered = await ask((await scripted({ events })).url);
    expect(answered.status.state).toBe('TASK_STATE_COMPLETED');
    expect(answered.artifacts.map(({ parts }) => artifactText(parts))).toEqual(texts);
  });

  test('an artifact of 250 data parts arrives', async () => {
    const rows = Array.from({ length: 250 }, (_, row) => ({ row }));
    const artifacts = [made(rows.map((data) => ({ kind: 'data', data })))];
    const answered = await ask((await scripted({ events: [task('completed', { artifacts })] })).url);
    expect(answered.artifacts.map(({ parts }) => parts.map(({ data }) => data))).toEqual([rows]);
  });
});

describe('whose fault', () => {
  const http = (code) => ({ intercept: (_call, response) => response.writeHead(code).end() });
  const modelError = (code) => ({
    events: [{ ...status('failed', 'The reason'), metadata: { adk_error_code: code } }],
  });

  test.each([
    ['answerer', 'HTTP_401', http(401)],
    ['answerer', 'HTTP_403', { intercept: rpcError(-32602, 'Not you', 403) }],
    ['answerer', 'HTTP_404', http(404)],
    ['answerer', 'HTTP_429', http(429)],
    ['answerer', 'METHOD_NOT_FOUND', { intercept: rpcError(-32601, 'Method not found') }],
    ['answerer', 'NO_AGENT_CARD', { cardPath: '/nowhere' }],
    ['answerer', 'UNUSABLE_CARD', { card: { preferredTransport: 'GRPC' } }],
    ['unclear', 'HTTP_503', http(503)],
    ['unclear', 'SERVER_ERROR', { intercept: rpcError(-32603, 'Oops') }],
    ['unclear', 'CONNECTION_LOST', { intercept: (_call, response) => response.destroy() }],
    ['unclear', 'NO_ANSWER', { events: [] }],
    ['unclear', 'AGENT_THREW', { events: [status('failed', 'Agent execution error: Oops')] }],
    ['unclear', 'AGENT_THREW', { events: [status('failed', 'Agent run failed: Oops')] }],
    ['answerer', 'MODEL_HTTP_429', modelError('429')],
    ['unclear', 'MODEL_HTTP_400', modelError('400')],
    ['unclear', 'MODEL_FAILED', modelError('UNKNOWN_ERROR')],
  ])('at the fault %s, %s, mail waits until the server is mended', async (fault, reason, broken) => {
    const server = await scripted({ ...broken });
    const agent = await relayingTo(server.url);
    const sent = await team.member.send(agent.handle, 'Go');
    expect(await failingOf(agent)).toMatchObject({ fault, reason });

    Object.assign(server.script, { intercept: undefined, card: undefined, cardPath: undefined, events: ANSWER });
    await team.admin.call('POST', `/agents/${agent.handle}/retry`);
    expect(outcomeOf(await team.member.waitForTask(agent.handle, sent.id))).toEqual(['COMPLETED', 'It is 42.']);
  });

  test.each([
    ['an artifact', [chunk('It is 42.', { id: randomUUID() }), status('completed')], ['It is 42.', '']],
    ['a status', [status('completed', 'It is 42.')], ['', '', 'It is 42.']],
  ])('what a failed attempt streamed gives way to an answer in %s', async (_name, events, texts) => {
    const halves = ['It is 4', 'Or 5'].map((text) => made(text, randomUUID()));
    const working = task('working', { artifacts: halves });
    const server = await scripted({ events: [working], stored: working });
    const agent = await relayingTo(server.url);
    const sent = await team.member.send(agent.handle, 'Go');
    await team.taskWhen(agent, sent, ({ artifacts }) => artifacts?.length === 2);
    server.script.stored = task('failed', { status: status('failed', 'Agent execution error: Oops').status });
    await failingOf(agent);

    server.script.events = events;
    await team.admin.call('POST', `/agents/${agent.handle}/retry`);
    const answered = await team.member.waitForTask(agent.handle, sent.id);
    expect(outcomeOf(answered)).toEqual(['COMPLETED', 'It is 42.']);
    expect(answered.artifacts.map(({ parts }) => artifactText(parts))).toEqual(texts);
  });

  test('a forgotten task is begun anew, though the server calls that an internal error', async () => {
    const intercept = (call, response) =>
      call.method === 'tasks/get' && rpcError(-32603, 'Task not found: t')(call, response);
    const server = await scripted({ events: [status('input-required', 'Which one?')], intercept });
    const agent = await relayingTo(server.url);
    const question = await team.member.ask(agent.handle, 'Go');
    server.script.events = ANSWER;
    expect(outcomeOf(await team.member.ask(agent.handle, 'Red', { taskId: question.id }))).toEqual([
      'COMPLETED',
      'It is 42.',
    ]);
  });

  test("a server's Retry-After is passed on", async () => {
    const busy = await startReceiver((_request, response) => response.writeHead(429, { 'retry-after': '90' }).end());
    team.afterTest(busy.close);
    const answering = handlerFor(busy.url)({ signal: new AbortController().signal });
    await expect(answering).rejects.toMatchObject({ fault: 'answerer', facts: { retryAfterSeconds: 90 } });
  });

  test('so is one that is a date, beside an error of A2A', async () => {
    const intercept = (call, response) => {
      response.setHeader('retry-after', new Date(Date.now() + 1_800_000).toUTCString());
      return rpcError(-32603, 'Down for maintenance.', 503)(call, response);
    };
    const agent = await relayingTo((await scripted({ events: ANSWER, intercept })).url);
    await team.member.send(agent.handle, 'Go');
    expect(Date.parse((await failingOf(agent)).nextTryAt) - Date.now()).toBeGreaterThan(1_500_000);
  });

  test('a message that breaks the connection each time uses up its attempts, once others get through', async () => {
    const intercept = ({ text }, response) => text.includes('Poison') && response.destroy();
    const crashing = await scripted({ events: ANSWER, intercept });
    const agent = await relayingTo(crashing.url);
    const poison = await team.member.send(agent.handle, 'Poison');
    await failingOf(agent);
    expect(answerText(await team.member.ask(agent.handle, 'Go'))).toBe('It is 42.');
    expect((await team.member.waitForTask(agent.handle, poison.id)).status.state).toBe('TASK_STATE_FAILED');
    // Before the other message and after it, and once more if the first rest ended in between.
    expect([2, 3]).toContain(crashing.requests.filter(({ text }) => text.includes('Poison')).length);
  });

  test.each([
    ['REJECTED', { intercept: rpcError(-32602, 'The reason') }],
    ['REJECTED', { intercept: rpcError(-32005, 'The reason', 400) }],
    ['FAILED', { events: [status('failed', 'The reason')] }],
    ['FAILED', modelError('SAFETY')],
  ])('a message that is %s fails alone, and is kept to be sent again', async (state, script) => {
    const agent = await relayingTo((await scripted(script)).url);
    expect(outcomeOf(await team.member.ask(agent.handle, 'Go'))).toEqual([state, 'The reason']);
    expect(await team.admin.list(`/agents/${agent.handle}/dead-items`)).toHaveLength(1);
    expect((await team.admin.call('GET', `/agents/${agent.handle}/status`)).failing).toBeNull();
  });
});

describe("a link's secret in the URL", () => {
  test('is neither printed nor stored once the link is revoked', async () => {
    const [remote, agent, guest] = [
      await team.agent({ whoCanWrite: 'anyone' }),
      await team.agent(),
      await team.server.guest(),
    ];
    const link = await ok(team.server.admin('POST', `/agents/${remote.handle}/links`, { guest: guest.handle }));
    remote.handleWith(() => 'It is 42.');
    const listener = agent.listen(['--forward', link.url]);
    expect(answerText(await team.member.ask(agent.handle, 'Go'))).toBe('It is 42.');

    await ok(team.server.admin('DELETE', `/tokens/${link.id}`));
    await team.member.send(agent.handle, 'Go');
    const failing = await failingOf(agent);
    await listener.shows(/failed: .*~… *.*HTTP 401/);
    expect(failing.detail).toContain(`${remote.handle}~…`);
    expect(JSON.stringify([failing, listener.stdout, listener.stderr])).not.toContain('rst_');
  });

  const path = '/a/remote~rst_madeUp-0123';
  const quoted = `Nothing at ${path}/rpc`;
  test.each([
    ['an error', { intercept: rpcError(-32603, quoted) }],
    ['a refusal', { intercept: rpcError(-32602, quoted) }],
    ['an exception', { events: [status('failed', `Agent execution error: ${quoted}`)] }],
    ["a failed task's words", { events: [status('failed', quoted)] }],
  ])('is hidden in %s that quotes it', async (_name, script) => {
    const server = await scripted({ ...script, cardPath: `${path}/.well-known/agent-card.json` });
    const agent = await relayingTo(server.url + path);
    const { id } = await team.member.send(agent.handle, 'Go');
    const kept = async () =>
      JSON.stringify([
        await team.admin.call('GET', `/agents/${agent.handle}/status`),
        await team.member.getTask(agent.handle, id),
      ]);
    await until(async () => (await kept()).includes('Nothing at /a/remote~…'));
    expect(await kept()).not.toContain('madeUp');
  });
});
