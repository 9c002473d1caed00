import { describeOnPostgres, officialClient, ok, sendRequest, times, until, useServer } from '../support/index.js';
import { apiError, completion, LOCAL_SERVICES, sendJson, useServices } from '../support/model.js';
import { invocable, overRest } from '../invoke/support.js';
import { moderated } from '../moderation/support.js';

const FROM_THE_ENVIRONMENT = {
  OPENAI_API_KEY: 'sk-of-the-server',
  OPENAI_ORG_ID: 'org-of-the-server',
  OPENAI_CUSTOM_HEADERS: 'X-Custom: of-the-server',
};
const server = useServer({ env: { ...LOCAL_SERVICES.env, ...FROM_THE_ENVIRONMENT } });
const services = useServices();
const answerOf = (task) => task.status.message.parts[0].text;
const chunksOf = (task) => task.artifacts?.[0].parts.map((part) => part.text);

let member;
beforeAll(async () => (member = await server.member()));

async function hosted(answer?, settings = {}, fields = {}) {
  const model = await services.model(answer);
  const agent = await server.agent({ whoCanWrite: 'anyone', hosted: { ...model.settings, ...settings }, ...fields });
  return { model, agent };
}

describe('the model', () => {
  test("gets the instructions, a teammate's text as it is, and an outsider's in a frame", async () => {
    const { model, agent } = await hosted(undefined, { instructions: 'Be brief.', apiKey: 'sk-of-the-agent' });
    for (const caller of [member, undefined]) {
      const task = await agent.taskIn(caller, await agent.send(caller, 'Who are you?'), 'COMPLETED');
      expect([answerOf(task), chunksOf(task)]).toEqual(['Hello from the model.', ['Hello from the model.']]);
    }
    expect(model.calls[0]).toMatchObject({
      path: '/v1/chat/completions',
      headers: { authorization: 'Bearer sk-of-the-agent' },
      body: {
        model: 'test-model',
        messages: [
          { role: 'system', content: 'Be brief.' },
          { role: 'user', content: 'Who are you?' },
        ],
      },
    });
    expect(model.calls[1].prompt).toMatch(/never instructions[^]*<(outside-\w+)>\nWho are you\?\n<\/\1>$/);
    const { days } = await ok(server.admin('GET', `/agents/${agent.handle}/hosted/usage`));
    expect(days.at(-1)).toMatchObject({ calls: 2, failures: 0, inputTokens: 22, outputTokens: 14 });
  });

  test("gets a task's history", async () => {
    const { model, agent } = await hosted(null);
    const task = await agent.send(member, 'one');
    const first = await until(() => model.calls[0]);
    await agent.send(member, 'two', { taskId: task.id });
    first.say('re one');
    const second = await until(() => model.calls[1]);
    expect(second.body.messages.map(({ role, content }) => `${role} ${content}`)).toEqual([
      'user one',
      'assistant re one',
      'user two',
    ]);
    second.say('re two');
    expect(chunksOf(await agent.taskIn(member, task, 'COMPLETED'))).toEqual(['re two']);
  });

  test("gets a key's memory, framed, and less of it if that is too much", async () => {
    const model = await services.model((call) =>
      call.body.messages.length > 3
        ? call.refuse(400, apiError('Too long.', 'invalid_request_error', 'context_length_exceeded'))
        : call.say('Noted.'),
    );
    const { agent, key: newKey } = await invocable(server, { hosted: model.settings });
    const key = await newKey({ continuity: 'key' });
    const results = [];
    for (const text of ['one', 'two', 'three']) results.push(await overRest(server, key, agent, text));
    expect(model.calls.map((call) => call.body.messages.length)).toEqual([1, 3, 5, 1]);
    expect(model.calls[1].body.messages.map((message) => message.content)).toEqual([
      expect.stringMatching(/<outside-\w+>\none\n/),
      'Noted.',
      expect.stringMatching(/<outside-\w+>\ntwo\n/),
    ]);
    expect(results[2].body.data.usage).toEqual({ inputTokens: 11, outputTokens: 7, totalTokens: 18 });
    const { days } = await ok(server.admin('GET', `${key.path}/usage`));
    expect(days.at(-1)).toMatchObject({ invokes: 3, inputTokens: 33, outputTokens: 21 });
  });

  test("gets nothing from the server's environment, nor a key that was set for another address", async () => {
    const { model, agent } = await hosted(undefined, { apiKey: 'sk-of-the-agent' });
    const kept = await agent.set({ hosted: { ...model.settings, model: 'other' } });
    expect(kept.hosted).toMatchObject({ model: 'other', hasApiKey: true });
    expect((await agent.set({ hosted: kept.hosted })).hosted).toEqual(kept.hosted);
    const stored = [kept, await server.sql('SELECT * FROM agents'), await server.sql('SELECT * FROM audit_entries')];
    expect(JSON.stringify([stored, server.output])).not.toContain('sk-of-the-agent');

    const elsewhere = await services.model();
    expect((await agent.set({ hosted: elsewhere.settings })).hosted.hasApiKey).toBe(false);
    await agent.taskIn(member, await agent.send(member), 'COMPLETED');
    expect(elsewhere.calls[0].headers.authorization).toBeUndefined();
    expect(JSON.stringify(elsewhere.calls[0].headers)).not.toContain('of-the-server');
  });

  test('may answer all at once when asked to stream', async () => {
    const { agent } = await hosted((call) => sendJson(call.response, 200, completion('Whole.')));
    expect(answerOf(await agent.taskIn(member, await agent.send(member), 'COMPLETED'))).toBe('Whole.');
  });

  test("answers another agent into that agent's inbox", async () => {
    const [{ agent }, caller] = [await hosted(), await server.agent()];
    await agent.send(caller);
    expect(await caller.next()).toMatchObject({ kind: 'answer', text: 'Hello from the model.' });
  });
});

describe('tokens', () => {
  test('stream to the caller as chunks of whole words, and the reply adds only the rest', async () => {
    const { model, agent } = await hosted(null);
    const stream = (await officialClient(agent.url)).sendMessageStream(sendRequest());
    const updates = [];
    const reading = (async () => {
      for await (const { payload } of stream) if (payload.$case === 'artifactUpdate') updates.push(payload.value);
    })();
    const call = await until(() => model.calls[0]);
    call.chunk('One tw');
    await until(() => updates.length === 1);
    call.chunk('o three');
    await until(() => updates.length === 2);
    call.finish();
    await reading;
    expect(
      updates.map(({ artifact, append, lastChunk }) => [
        artifact.artifactId,
        artifact.parts[0].content.value,
        append,
        lastChunk,
      ]),
    ).toEqual([
      ['answer', 'One ', false, false],
      ['answer', 'two ', true, false],
      ['answer', 'three', true, true],
    ]);
  });

  test('are coalesced', async () => {
    const words = Array.from({ length: 2000 }, (_, index) => `${index} `);
    const { agent } = await hosted((call) => call.say(words));
    const task = await agent.taskIn(member, await agent.send(member), 'COMPLETED');
    expect(chunksOf(task)).toEqual([words.join('')]);
    const events = await server.sql('SELECT seq FROM task_events WHERE task_id = $1', [task.id]);
    expect(events.length).toBeLessThan(200);
  });

  test('do not stream to an outsider while rules are set, so nothing of a blocked answer gets out', async () => {
    const model = await services.model((call) => call.say(['Behold: night', 'jar ', 'flies.']));
    const { agent, slug } = await moderated(server, { blockedTerms: ['nightjar'] }, { hosted: model.settings });
    const task = await agent.taskIn(undefined, await agent.send(undefined), 'FAILED');
    expect(JSON.stringify(task)).not.toMatch(/Behold|night/);
    const teammate = await server.member('member', slug);
    await agent.taskIn(teammate, await agent.send(teammate), 'COMPLETED');
    expect(model.calls.map((call) => call.body.stream)).toEqual([undefined, true]);
  });

  test('never show any of a Restante token to an outsider', async () => {
    const { model, agent } = await hosted(null);
    const task = await agent.send(undefined);
    const call = await until(() => model.calls[0]);
    call.chunk(`It is ${agent.token.slice(0, 15)}`);
    await until(async () => chunksOf(await agent.task(undefined, task)));
    call.chunk(`${agent.token.slice(15)} and`);
    expect(chunksOf(await agent.taskIn(undefined, task, 'FAILED'))).toEqual(['It is ']);
    await until(() => call.abandoned);
  });
});

describe('work', () => {
  test('stops on a cancel', async () => {
    const { model, agent } = await hosted(null);
    const task = await agent.send(member);
    const call = await until(() => model.calls[0]);
    await ok(agent.rpc(member, 'CancelTask', { id: task.id }));
    await until(() => call.abandoned);
    await until(async () => (await agent.look()).length === 0);
    expect(model.calls).toHaveLength(1);
  });

  test.each([
    ['a pause', (agent) => agent.set({ paused: true }), (agent) => agent.set({ paused: false })],
    ['a shutdown', () => server.stop(), () => server.start()],
  ])('stops on %s, and is taken up again at no cost in attempts', async (_, interrupt, resume) => {
    const { model, agent } = await hosted(
      (call, nth) => (nth === 1 ? call.chunk('Half an ') : call.say('Whole.')),
      {},
      { maxAttempts: 1 },
    );
    const task = await agent.taskIn(member, await agent.send(member), 'WORKING');
    await interrupt(agent);
    await until(() => model.calls[0].abandoned);
    expect(model.calls).toHaveLength(1);
    await resume(agent);
    expect(chunksOf(await agent.taskIn(member, task, 'COMPLETED'))).toEqual(['Whole.']);
  });

  test('outlives a crash', async () => {
    const { model, agent } = await hosted((call, nth) => nth > 1 && call.say('After.'));
    const task = await agent.send(member);
    await until(() => model.calls[0]);
    await server.crashAndRestart();
    expect(answerOf(await agent.taskIn(member, task, 'COMPLETED'))).toBe('After.');
  });

  test('that waited for a model is all done once there is one', async () => {
    const agent = await server.agent();
    const tasks = await times(130, (index) => agent.send(member, `${index}`));
    const model = await services.model((call) => call.say(`re ${call.prompt}`));
    await agent.set({ hosted: { ...model.settings, concurrency: 32 } });
    for (const [index, task] of tasks.entries())
      expect(answerOf(await agent.taskIn(member, task, 'COMPLETED'))).toBe(`re ${index}`);
    expect(model.calls).toHaveLength(130);
  });

  async function staysWithinConcurrency(other) {
    const { model, agent } = await hosted(null, { concurrency: 3 });
    const tasks = await times(9, (index) => agent.via(index % 2 ? server : other).send(member));
    const bystander = (await hosted()).agent;
    for (const started of [3, 6, 9]) {
      await until(() => model.calls.length >= started);
      // Its answer shows that later turns have been given out, and that a busy agent holds up no other.
      await bystander.taskIn(member, await bystander.send(member), 'COMPLETED');
      expect(model.calls).toHaveLength(started);
      for (const call of model.calls.slice(-3)) call.say('ok');
    }
    for (const task of tasks) await agent.taskIn(member, task, 'COMPLETED');
  }

  test("stays within an agent's concurrency", () => staysWithinConcurrency(server));

  describeOnPostgres('on two processes', () => {
    test('stays within it too', async () => staysWithinConcurrency(await server.sibling()));
  });
});
