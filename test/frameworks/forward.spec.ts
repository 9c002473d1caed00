import { answerText, artifactText, Restante } from '../../dist/libs/client/src/index.js';
import { removeScratchDirectories, startCli, stopPrograms } from '../cli/support/programs.js';
import { ok, until, useServer } from '../support/index.js';
import { ANSWER, QUESTION } from './agents.js';
import { freePort, MANY_WORDS, startFrameworkServer, startThinkingModel } from './servers.js';

const server = useServer();

afterAll(async () => {
  await stopPrograms();
  removeScratchDirectories();
});

function outcomeOf(task) {
  expect(JSON.stringify(task)).not.toContain('PRIVATE');
  return [task.status.state.replace('TASK_STATE_', ''), answerText(task)];
}

describe.each([
  ['Strands', { fault: 'unclear', reason: 'AGENT_THREW' }],
  ['ADK', { fault: 'answerer', reason: 'MODEL_HTTP_401' }],
])("listen --forward to %s's server", (name, atWrongKey) => {
  let model, port, framework, agent, member;
  const ask = (text, options?) => member.ask(agent.handle, text, options);
  const failing = () => until(async () => (await ok(server.admin('GET', `/agents/${agent.handle}/status`))).failing);
  const lastPrompt = () => model.requests.at(-1).text;

  async function outcomeAfterRetry({ id }) {
    await ok(server.admin('POST', `/agents/${agent.handle}/retry`));
    return outcomeOf(await member.waitForTask(agent.handle, id));
  }

  async function halfAnswered() {
    const sent = await member.send(agent.handle, 'Please stall.');
    await until(async () => (await member.getTask(agent.handle, sent.id)).artifacts);
    return sent;
  }

  async function forwardingTo(path) {
    const created = await server.agent({ maxAttempts: 1 });
    const env = { RESTANTE_URL: server.url, RESTANTE_TOKEN: created.token };
    const listener = startCli(['listen', '--forward', `http://127.0.0.1:${port}${path}`], { env });
    return Object.assign(created, { listener });
  }

  beforeAll(async () => {
    [model, port] = [await startThinkingModel(), await freePort()];
    member = new Restante({ url: server.url, token: (await server.member()).token });
    [framework, agent] = await Promise.all([startFrameworkServer(name, port, model), forwardingTo('')]);
  });
  afterEach(() => Object.assign(model, { errorStatus: undefined, breakOff: undefined }));
  afterAll(() => model.close());

  test.each([
    ['Please answer.', 1],
    ['Please track it.', 2],
  ])('"%s" is answered once, with no thought and no tool call', async (text, modelCalls) => {
    const before = model.requests.length;
    expect(outcomeOf(await ask(text))).toEqual(['COMPLETED', ANSWER]);
    expect(model.requests.length - before).toBe(modelCalls);
  });

  test('a conversation keeps its turns, and shares them with no other', async () => {
    const { contextId } = await ask('My name is Ishmael.');
    await ask('Who am I?', { contextId });
    expect(lastPrompt().split('Ishmael')).toHaveLength(2);
    await ask('Who am I?');
    expect(lastPrompt()).not.toContain('Ishmael');
  });

  test('1,500 one-word events arrive whole', async () => {
    expect(outcomeOf(await ask('Go word by word.'))).toEqual(['COMPLETED', MANY_WORDS.join('')]);
  });

  test("mail waits while the model's key is wrong, and the caller is not shown the model's error", async () => {
    model.errorStatus = 401;
    const sent = await member.send(agent.handle, 'Please answer.');
    expect(await failing()).toMatchObject({ ...atWrongKey, detail: expect.stringContaining('key is not valid') });
    model.errorStatus = undefined;
    expect(await outcomeAfterRetry(sent)).toEqual(['COMPLETED', ANSWER]);
  });

  test('half an answer from a model that broke off is replaced by the whole one', async () => {
    const sent = await halfAnswered();
    model.breakOff();
    expect(await failing()).toMatchObject({ fault: 'unclear' });
    expect(await outcomeAfterRetry(sent)).toEqual(['COMPLETED', ANSWER]);
    const { artifacts } = await member.getTask(agent.handle, sent.id);
    expect(artifacts.map(({ parts }) => artifactText(parts))).toEqual([ANSWER]);
  });

  test('a cancel that the server does not support is no trouble', async () => {
    await member.cancelTask(agent.handle, (await halfAnswered()).id);
    await until(async () => (await agent.look()).length === 0);
    expect(outcomeOf(await ask('Please answer.'))).toEqual(['COMPLETED', ANSWER]);
    expect(agent.listener.stderr).not.toMatch(/cancellation/);
  });

  test('mail waits while the server is down, and is answered once when it is back, as is what it had begun', async () => {
    const begun = await halfAnswered();
    await framework.stop();
    const before = model.requests.length;
    const sent = await member.send(agent.handle, 'Please answer.');
    await until(async () => (await failing()).reason === 'UNREACHABLE');
    framework = await startFrameworkServer(name, port, model);
    expect(await outcomeAfterRetry(sent)).toEqual(['COMPLETED', ANSWER]);
    expect(await outcomeAfterRetry(begun)).toEqual(['COMPLETED', ANSWER]);
    expect(model.requests.length - before).toBe(2);
  });

  // Strands' server has no way to ask back, or to say that its model refused.
  if (name !== 'ADK') return;

  async function answerInWords({ handle }, asked, question) {
    expect(outcomeOf(asked)).toEqual(['INPUT_REQUIRED', question]);
    expect(outcomeOf(await member.ask(handle, 'The red one.', { taskId: asked.id }))).toEqual(['COMPLETED', ANSWER]);
    expect(lastPrompt()).toContain('The red one.');
  }

  test("a model's choice is offered in words, and made in words", async () => {
    await answerInWords(agent, await ask('Please offer a choice.'), 'Choose one:\n- Red\n- Blue');
  });

  test("a workflow's question is asked and answered in words, also if it was left open in an earlier task", async () => {
    const asking = await forwardingTo('/workflow');
    await answerInWords(asking, await member.ask(asking.handle, 'Go.'), QUESTION);
    const { contextId } = await member.ask(asking.handle, 'Go.');
    await answerInWords(asking, await member.ask(asking.handle, 'Never mind.', { contextId }), QUESTION);
  });

  test('a message that the model blocks fails alone', async () => {
    expect(outcomeOf(await ask('Please be unsafe.'))).toEqual(['FAILED', 'SAFETY']);
    expect(outcomeOf(await ask('Please answer.'))).toEqual(['COMPLETED', ANSWER]);
  });
});
