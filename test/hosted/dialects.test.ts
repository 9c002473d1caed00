import { ThoughtFilter } from '#models';
import { overRest } from '../invoke/support.js';
import { failure, until, useSharedServer } from '../support/index.js';
import { apiError, completion, sendJson, useServices } from '../support/model.js';
import { API_KEY, hostedOn, statusText, tryModel } from './support.js';

const server = useSharedServer();
const hosted = hostedOn(server, useServices());
const chunksOf = (task) => task.artifacts?.[0].parts.map((part) => part.text);

describe('the answer', () => {
  const PARTS = [
    { type: 'thinking', thinking: [{ type: 'text', text: 'PRIVATE' }] },
    { type: 'text', text: 'It is ' },
    { type: 'text', text: '42.' },
  ];

  function saysInParts(call) {
    if (!call.body.stream) return sendJson(call.response, 200, completion(PARTS));
    for (const part of PARTS) call.chunk([part]);
    call.finish();
  }

  test.each([
    ['after a thought', (call) => call.say(['\n<th', 'ink>PRIVATE </thi', 'nk>\n\n', 'It is 42.'])],
    ['after a thought that the template opened', (call) => call.say(['PRIVATE\n', '</think>\n\n', 'It is 42.'])],
    ['after such a thought on one line', (call) => call.say(['PRIVATE. </think>\n', 'It is 42.'])],
    ['after such a thought that ends in a space', (call) => call.say(['PRIVATE ', '</think>', 'It is 42.'])],
    ['as a list of parts', saysInParts],
    ['that ends with "eos"', (call) => call.say('It is 42.', 'eos')],
  ])('is read %s', async (_, answer) => {
    const { agent, key, outcome } = await hosted(answer);
    const task = await outcome();
    expect([statusText(task), chunksOf(task)]).toEqual(['It is 42.', ['It is 42.']]);
    expect((await overRest(server, key, agent)).answer).toBe('It is 42.');
  });

  test('is not streamed once its model has thought aloud, until that is replaced', async () => {
    const { agent, model } = await hosted((call) => call.say(['PRIVATE musing\n', '</think>\n\n', 'It is 42.']));
    const streamed = async () => {
      await agent.taskIn(undefined, await agent.send(undefined), 'COMPLETED');
      return model.calls.at(-1).body.stream === true;
    };
    await tryModel(server, agent);
    expect([await streamed(), await streamed()]).toEqual([false, false]);
    await agent.set({ hosted: { ...model.settings, model: 'another' } });
    expect([await streamed(), await streamed()]).toEqual([true, false]);
  });

  test('streams without the thought', async () => {
    const { agent, model } = await hosted(null);
    const task = await agent.send(undefined);
    const call = await until(() => model.calls[0]);
    for (const piece of ['<think>', 'PRIVATE musing ', '</think>', 'It is ']) call.chunk(piece);
    expect(await until(async () => chunksOf(await agent.task(undefined, task)))).toEqual(['It is ']);
    call.finish();
  });

  test.each([
    ['<think>a</think> <thinking>b</thinking>\nYes', 'Yes'],
    ['<thought>a < b</thought>Yes <think>', 'Yes <think>'],
    [' <b>Yes</b>', ' <b>Yes</b>'],
    ['Write <think>a</think>', 'Write <think>a</think>'],
    ['<thi', '<thi'],
    ['<think>never ends', ''],
  ])('of %j is %j wherever it is cut', (text, answer) => {
    for (let size = 1; size <= text.length; size++) {
      const filter = new ThoughtFilter();
      const pieces = text.match(new RegExp(`[^]{1,${size}}`, 'g'));
      expect(pieces.map((piece) => filter.add(piece)).join('') + filter.flush()).toBe(answer);
    }
  });

  test('may speak of the tags', async () => {
    const text = 'End it with `</think>` or </think> alone, after <think>\n</think>.';
    expect(statusText(await (await hosted((call) => call.say(text))).outcome())).toBe(text);
  });

  test('is a refusal in its own words, which are moderated', async () => {
    const { outcome } = await hosted((call) => {
      for (const refusal of ['No word on ', 'nightjars.']) call.event({ choices: [{ delta: { refusal } }] });
      call.finish();
    });
    expect(statusText(await outcome())).toBe('The model refused to answer: No word on nightjars.');
    const moderatedTeam = await hosted((call) =>
      sendJson(call.response, 200, { choices: [{ message: { refusal: 'No word on nightjars.' } }] }),
    );
    await moderatedTeam.set({ moderation: { blockedTerms: ['nightjars'] } });
    const blocked = await moderatedTeam.outcome();
    expect([blocked.status.state, JSON.stringify(blocked).includes('nightjar')]).toEqual(['TASK_STATE_FAILED', false]);
  });
});

describe('a memory that fills the context', () => {
  const VLLM = { object: 'error', message: "This model's maximum context length is 64 tokens.", code: 400 };

  test.each([
    ['llama.cpp, when only the prompt fits', (call) => call.say('Half', 'length')],
    ['vLLM', (call) => call.refuse(400, VLLM)],
    ['a gateway, inside a 200', (call) => sendJson(call.response, 200, { error: VLLM })],
  ])('does not wedge a key at %s', async (_, overflow) => {
    const { agent, newKey } = await hosted((call) =>
      call.body.messages.length > 3 ? overflow(call) : call.say('Noted.'),
    );
    const key = await newKey({ continuity: 'key' });
    for (let turn = 0; turn < 4; turn++) expect((await overRest(server, key, agent)).answer).toBe('Noted.');
  });

  test('replaces the chunks of the answer that did not fit', async () => {
    const { agent, model, slug } = await hosted((call, nth) => nth === 1 && call.say('Noted.'));
    const member = await server.member('member', slug);
    const { contextId } = await agent.taskIn(member, await agent.send(member), 'COMPLETED');
    const task = await agent.send(member, 'more', { contextId });
    const shows = (text) => until(async () => chunksOf(await agent.task(member, task))?.join('') === text);
    (await until(() => model.calls[1])).chunk('Half an ');
    await shows('Half an ');
    model.calls[1].finish('length');
    (await until(() => model.calls[2])).chunk('Whole ');
    await shows('Whole ');
    model.calls[2].say('again.');
    expect(chunksOf(await agent.taskIn(member, task, 'COMPLETED'))).toEqual(['Whole again.']);
  });

  test('is not blamed for an answer that reached the cap', async () => {
    const answer = (call, nth) => call.say('Long', nth === 1 ? 'stop' : 'length');
    const { agent, model, newKey } = await hosted(answer, {}, { maxOutputTokens: 7 });
    const key = await newKey({ continuity: 'key' });
    await overRest(server, key, agent);
    expect([(await overRest(server, key, agent)).reason, model.calls.length]).toEqual(['AGENT_FAILED', 2]);
  });
});

describe('the request', () => {
  test('of the test call streams if messages do', async () => {
    const { agent } = await hosted((call) =>
      call.body.stream ? call.refuse(400, apiError('You may not stream.')) : call.say('Fine.'),
    );
    expect((await tryModel(server, agent)).problem).toContain('You may not stream.');
    await agent.set({ streaming: false });
    expect((await tryModel(server, agent)).text).toBe('Fine.');
  });

  test('drops stream_options for a service that refuses them', async () => {
    const detail = [
      { type: 'extra_forbidden', loc: ['body', 'stream_options'], msg: 'Extra inputs are not permitted' },
    ];
    const { agent, outcome } = await hosted((call) =>
      call.body.stream_options ? call.refuse(422, { object: 'error', message: { detail } }) : call.say('Fine.'),
    );
    expect([(await tryModel(server, agent)).text, statusText(await outcome())]).toEqual(['Fine.', 'Fine.']);
  });

  test('has the output cap, under the name that the service takes, until it is removed', async () => {
    const renamed = apiError("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
    const answer = (call) => (call.body.max_tokens ? call.refuse(400, renamed) : call.say('Fine.'));
    const { agent, model, outcome } = await hosted(answer, {}, { maxOutputTokens: 500 });
    expect((await agent.set({ hosted: model.settings })).hosted.maxOutputTokens).toBe(500);
    expect(statusText(await outcome())).toBe('Fine.');
    await agent.set({ hosted: { ...model.settings, maxOutputTokens: null } });
    await outcome();
    expect(model.calls.map(({ body }) => [body.max_tokens, body.max_completion_tokens])).toEqual([
      [500, undefined],
      [undefined, 500],
      [undefined, undefined],
    ]);
  });

  test("keeps the base URL's query, which may hold no credential", async () => {
    const { agent, model, outcome } = await hosted();
    const at = (rest) => ({ hosted: { ...model.settings, baseUrl: model.settings.baseUrl + rest, apiKey: API_KEY } });
    await agent.set(at('?api-version=2024-10-21'));
    await outcome();
    expect(model.calls[0]).toMatchObject({
      path: '/v1/chat/completions?api-version=2024-10-21',
      headers: { 'api-key': API_KEY },
    });
    for (const rest of ['?api-key=1', '#top', '/chat/completions?api-version=1']) {
      const refused = await server.admin('PATCH', `/agents/${agent.handle}`, at(rest));
      expect([failure(refused)[0], refused.text]).toEqual([400, expect.stringContaining('hosted.baseUrl')]);
    }
  });
});

describe('keep-alives', () => {
  /** Sends one every 100 ms, and answers after `count` of them. */
  const keepsAlive = (count) => (call) => {
    call.response.writeHead(200, { 'content-type': 'text/event-stream' });
    let sent = 0;
    const timer = setInterval(() => {
      if (sent++ < count) return call.response.write(': still here\n\n');
      clearInterval(timer);
      call.say('At last.');
    }, 100);
    call.response.once('close', () => clearInterval(timer));
  };

  test('break the silence, but not for ever', async () => {
    const trials = [40, Infinity].map(async (count) =>
      tryModel(server, (await hosted(keepsAlive(count), {}, { timeoutSeconds: 2 })).agent),
    );
    expect(await Promise.all(trials)).toMatchObject([
      { text: 'At last.' },
      { problem: 'The model sent only keep-alives for 20 s.' },
    ]);
  });
});
