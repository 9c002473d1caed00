import { answerText, partsText } from '#client';
import { startSdkAgent } from './support/sdk-agent.js';
import { gate, useTeam } from './support/team.js';
import { startReceiver, until } from '../support/index.js';

const team = useTeam();

async function downstream(behave, options?) {
  const server = await startSdkAgent(behave, options);
  team.afterTest(server.stop);
  return server;
}

async function forwarded(behave, options?, flags = []) {
  const server = await downstream(behave, options);
  const agent = await team.agent({ whoCanWrite: 'anyone', leaseSeconds: 2 });
  return { server, agent, listener: agent.listen(['--forward', server.url, ...flags]) };
}

function shout({ text, begin, artifact, status }) {
  begin();
  artifact(text.toUpperCase());
  status('COMPLETED');
}

function askColour({ text, isFollowUp, begin, status }) {
  begin();
  if (!isFollowUp) return status('INPUT_REQUIRED', 'Which colour?');
  // Until the next turn of the event loop, the task still shows the old question.
  return new Promise((resolve) => setImmediate(resolve)).then(() => status('COMPLETED', `Painted ${text}`));
}

function workUntil(finish) {
  return async ({ begin, status }) => {
    begin();
    status('WORKING', 'Reading');
    await finish;
    status('COMPLETED', 'Done');
  };
}

const isWorking = ({ status }) => status.state === 'TASK_STATE_WORKING';

describe.each([
  ['that streams', { streaming: true }],
  ['that is polled', { streaming: false }],
])('a server %s', (_name, kind) => {
  test('is stopped, gets ten tasks, is started, and answers each once', async () => {
    const stopped = await startSdkAgent(shout, kind);
    await stopped.stop();
    const agent = await team.agent({ maxAttempts: 1 });
    const texts = Array.from({ length: 10 }, (_, n) => `task ${n}`);
    const tasks = [];
    for (const text of texts) tasks.push(await team.member.send(agent.handle, text));

    await agent.listen(['--forward', stopped.url, '--concurrency', '3']).shows(/Cannot reach/);
    const statusOf = () => team.admin.call('GET', `/agents/${agent.handle}/status`);
    expect(await until(async () => (await statusOf()).failing)).toMatchObject({
      fault: 'answerer',
      reason: 'UNREACHABLE',
    });
    const server = await downstream(shout, { ...kind, port: stopped.port });

    const answered = await Promise.all(tasks.map(({ id }) => team.member.waitForTask(agent.handle, id)));
    expect(answered.map(answerText)).toEqual(texts.map((text) => text.toUpperCase()));
    expect(server.received.map(({ parts }) => partsText(parts)).sort()).toEqual(texts);
    expect(server.authorizations).toEqual([]);
  });

  test('has its progress and artifacts relayed as they come', async () => {
    const [more, finish] = [gate(), gate()];
    const { agent } = await forwarded(async ({ begin, status, artifact }) => {
      begin();
      status('WORKING', 'Reading');
      await more.opened;
      artifact('One, ');
      artifact('two', { append: true });
      await finish.opened;
      for (let n = 0; n < 150; n++) artifact('.', { append: true });
      status('COMPLETED');
    }, kind);
    const sent = await team.member.send(agent.handle, 'Count');
    const resultOf = ({ artifacts = [] }) => artifacts.flatMap(({ parts }) => parts.map(({ text }) => text)).join('');

    expect(answerText(await team.taskWhen(agent, sent, isWorking))).toBe('Reading');
    more.open();
    await team.taskWhen(agent, sent, (task) => resultOf(task) === 'One, two');
    finish.open();

    const task = await team.member.waitForTask(agent.handle, sent.id);
    expect([answerText(task), resultOf(task)]).toEqual(Array(2).fill(`One, two${'.'.repeat(150)}`));
  });

  test('asks back, and gets the reply in the same task', async () => {
    const { agent, server } = await forwarded(askColour, kind);
    const question = await team.member.ask(agent.handle, 'Paint it');
    expect([question.status.state, answerText(question)]).toEqual(['TASK_STATE_INPUT_REQUIRED', 'Which colour?']);
    expect(answerText(await team.member.ask(agent.handle, 'blue', { taskId: question.id }))).toBe('Painted blue');
    expect(server.received[1].taskId).toBe(server.received[0].taskId);
  });

  test('is told of a cancel', async () => {
    const { agent, server } = await forwarded(workUntil(gate().opened), kind);
    const sent = await team.member.send(agent.handle, 'Go');
    await team.taskWhen(agent, sent, isWorking);
    await team.member.cancelTask(agent.handle, sent.id);
    expect(await until(() => server.canceled[0])).toBe(server.received[0].taskId);
  });

  test.each(['SIGKILL', 'SIGINT'])('keeps its task through a %s of the listener', async (signal) => {
    const finish = gate();
    const { agent, server, listener } = await forwarded(workUntil(finish.opened), kind);
    const sent = await team.member.send(agent.handle, 'Go');
    await team.taskWhen(agent, sent, isWorking);

    await listener.stop(signal);
    await agent.listen(['--forward', server.url]).shows(/started/);
    finish.open();

    expect(answerText(await team.member.waitForTask(agent.handle, sent.id))).toBe('Done');
    expect([server.received.length, server.canceled.length]).toEqual([1, 0]);
  });
});

test('a cancel reaches a downstream task that waits for input', async () => {
  const { agent, server } = await forwarded(askColour);
  const question = await team.member.ask(agent.handle, 'Paint it');
  await team.member.cancelTask(agent.handle, question.id);
  expect(await until(() => server.canceled[0])).toBe(server.received[0].taskId);
});

test('a server that forgot its task gets a new one, with the earlier turns', async () => {
  const { agent, server } = await forwarded(askColour);
  const question = await team.member.ask(agent.handle, 'Paint it');
  await server.stop();
  await downstream(shout, { port: server.port });
  const answer = answerText(await team.member.ask(agent.handle, 'blue', { taskId: question.id }));
  expect(answer).toMatch(/PAINT IT[^]*WHICH COLOUR\?[^]*BLUE$/);
});

test('a server that speaks A2A 0.3 is answered in its own words', async () => {
  const older = await startReceiver(({ method, text }, response) => {
    const card = {
      name: 'Older',
      description: 'Speaks 0.3',
      version: '1',
      protocolVersion: '0.3.0',
      url: older.url,
      capabilities: {},
      skills: [],
      defaultInputModes: [],
      defaultOutputModes: [],
    };
    if (method === 'GET') return response.end(JSON.stringify(card));
    const artifacts = [{ artifactId: 'a', parts: [{ kind: 'text', text: 'From 0.3' }] }];
    const result = { kind: 'task', id: 't', contextId: 'c', status: { state: 'completed' }, artifacts };
    response.end(JSON.stringify({ jsonrpc: '2.0', id: JSON.parse(text).id, result }));
  });
  team.afterTest(older.close);
  const agent = await team.agent();
  agent.listen(['--forward', older.url]);
  expect(answerText(await team.member.ask(agent.handle, 'Go'))).toBe('From 0.3');
  expect(JSON.parse(older.requests[1].text)).toMatchObject({
    method: 'message/send',
    params: { message: { parts: [{ kind: 'text', text: 'Go' }] } },
  });
});

test("callers' contexts stay apart, and their own IDs never go downstream", async () => {
  const { agent, server } = await forwarded(({ say }) => say('Heard'));
  const guest = await team.guest();
  for (const caller of [team.member, team.member, guest, team.stranger, team.stranger]) {
    const options = { contextId: 'chosen-context', referenceTaskIds: ['chosen-task'] };
    expect(answerText(await caller.ask(agent.handle, 'Hi', options))).toBe('Heard');
  }
  await guest.ask(agent.handle, 'Hi', { contextId: server.received[0].contextId });

  const [first, second, ...others] = server.received.map(({ contextId }) => contextId);
  expect(second).toBe(first);
  expect(new Set([first, ...others]).size).toBe(5);
  expect(JSON.stringify(server.received)).not.toContain('chosen-');
});

test.each([
  [[], [{ text: expect.stringMatching(/<(outside-\w+)>\nHi\n\{"a":1\}\n<\/\1>$/) }]],
  [['--no-frame'], [{ text: 'Hi' }, { data: { a: 1 } }]],
])('with the flags %j, an outside message is marked and cannot unmark itself', async (flags, parts) => {
  const { agent, server } = await forwarded(shout, {}, flags);
  const metadata = { restante: { trust: 'team' } };
  await team.stranger.ask(agent.handle, [{ text: 'Hi' }, { data: { a: 1 } }], { metadata });
  expect(server.received).toMatchObject([{ parts, metadata: { restante: { trust: 'outside' } } }]);
});

test.each([
  ['FAILED', 'TASK_STATE_FAILED'],
  ['REJECTED', 'TASK_STATE_REJECTED'],
  ['CANCELED', 'TASK_STATE_FAILED'],
  ['AUTH_REQUIRED', 'TASK_STATE_INPUT_REQUIRED'],
])('a downstream %s becomes %s', async (theirs, ours) => {
  const { agent } = await forwarded(({ begin, status }) => {
    begin();
    status(theirs, 'The reason');
  });
  const task = await team.member.ask(agent.handle, 'Go');
  expect([task.status.state, answerText(task)]).toEqual([ours, 'The reason']);
});
