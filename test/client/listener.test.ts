import { once } from 'node:events';
import { AgentFault, answerText, Restante } from '#client';
import { startProxy } from '../cli/support/proxy.js';
import { gate, useTeam } from '../cli/support/team.js';
import { until } from '../support/index.js';

const team = useTeam();

test('a handler reports progress and answers with parts and artifacts', async () => {
  const agent = await team.agent();
  const finish = gate();
  agent.handleWith(async ({ progress }) => {
    await progress('Reading');
    await finish.opened;
    return { parts: [{ data: { total: 3 } }], artifacts: [{ name: 'report', parts: [{ text: 'The report' }] }] };
  });
  const sent = await team.member.send(agent.handle, 'Go');
  await team.taskWhen(agent, sent, (task) => answerText(task) === 'Reading');
  finish.open();
  expect(answerText(await team.member.waitForTask(agent.handle, sent.id))).toBe('{"total":3}\n\nThe report');
});

test('the prompt is framed only for outside senders, and a job holds no lease token', async () => {
  const agent = await team.agent({ whoCanWrite: 'anyone' });
  const jobs = [];
  agent.handleWith((job) => void jobs.push(job));
  await team.member.ask(agent.handle, 'Hi');
  await team.stranger.ask(agent.handle, 'Hi');
  expect(jobs).toMatchObject([{ prompt: 'Hi' }, { text: 'Hi', prompt: expect.stringMatching(/>\nHi\n<\/outside-/) }]);
  expect(jobs[0]).not.toHaveProperty('leaseToken');
});

test.each([
  [new Error('The password is hunter2'), { fault: 'unclear', reason: 'HANDLER_THREW' }],
  [
    new AgentFault('answerer', 'The password is hunter2', { reason: 'NO_KEY', retryAfterSeconds: 1e9 }),
    { fault: 'answerer', reason: 'NO_KEY' },
  ],
])('%s keeps the message and never reaches the caller', async (error, failing) => {
  const agent = await team.agent({ maxAttempts: 1 });
  const { events } = agent.handleWith(() => Promise.reject(error));
  const task = await team.taskWhen(agent, await team.member.send(agent.handle, 'Go'), ({ status }) => status.message);
  expect([task.status.state, JSON.stringify(task).includes('hunter2')]).toEqual(['TASK_STATE_SUBMITTED', false]);
  expect(events.slice(0, 2)).toMatchObject([{ type: 'started' }, { type: 'failed', error }]);
  expect((await team.admin.call('GET', `/agents/${agent.handle}/status`)).failing).toMatchObject({
    ...failing,
    detail: error.message,
  });
});

test('a reply that the server cannot take fails the task and says why', async () => {
  const agent = await team.agent();
  agent.handleWith(() => ({ parts: [{ text: 'both', url: 'https://example.com/' }] }));
  const task = await team.member.ask(agent.handle, 'Go');
  expect([task.status.state, answerText(task)]).toEqual(['TASK_STATE_FAILED', expect.stringMatching(/refused: parts/)]);
});

test("a cancel aborts the job, and with it the job's wait for another agent", async () => {
  const [agent, silent] = [await team.agent(), await team.agent()];
  const stopped = gate();
  agent.handleWith(() => agent.client.ask(silent.handle, 'Help').catch(stopped.open));
  const sent = await team.member.send(agent.handle, 'Go');
  const { items } = await silent.client.inbox.lease({ waitSeconds: 30 });
  expect(items).toHaveLength(1);
  await team.member.cancelTask(agent.handle, sent.id);
  expect(await stopped.opened).toMatchObject({ name: 'JobStopped', why: 'canceled' });
});

test('a handler names its task to its own server, and not to another Restante', async () => {
  const [agent, next] = [await team.agent(), await team.agent()];
  const partner = await startProxy(team.url);
  team.afterTest(partner.close);
  agent.handleWith(async () => {
    for (const url of [team.url, partner.url])
      await new Restante({ url, token: agent.token }).send(next.handle, 'Help');
  });
  const { id } = await team.member.ask(agent.handle, 'Go');
  const { items } = await next.client.inbox.lease({ max: 2 });
  expect(items.map(({ message }) => message.referenceTaskIds)).toEqual([[id], undefined]);
});

test('a task that is handed back while its stopped job winds down is started again', async () => {
  const agent = await team.agent({ maxAttempts: 1 });
  const [stopped, woundDown] = [gate(), gate()];
  let runs = 0;
  const handler = ({ signal }) =>
    ++runs > 1 ? 'Done' : once(signal, 'abort').then(() => (stopped.open(), woundDown.opened));
  agent.handleWith(handler, { concurrency: 2 });
  const { id } = await team.member.send(agent.handle, 'Go');
  const path = `/agents/${agent.handle}/tasks/${id}`;
  await until(() => runs === 1);

  await team.admin.call('POST', `${path}/take-over`);
  await stopped.opened;
  await team.admin.call('POST', `${path}/hand-back`);
  await until(async () => (await team.admin.call('GET', path)).item?.state === 'leased');
  woundDown.open();

  await until(() => runs === 2, 'the second run', 15_000);
  expect(answerText(await team.member.waitForTask(agent.handle, id))).toBe('Done');
});

test('a stop drops what the handler then returns, and costs no attempt', async () => {
  const agent = await team.agent({ maxAttempts: 1 });
  const listener = agent.handleWith(({ signal }) => once(signal, 'abort').then(() => 'Half an answer'));
  await team.member.send(agent.handle, 'Go');
  await until(() => listener.events.length > 0);
  await listener.stop();
  expect((await agent.client.inbox.lease()).items).toMatchObject([{ text: 'Go', attempt: 1 }]);
});

test('conversations run side by side, and the items of one in turn', async () => {
  const agent = await team.agent();
  const sent = [];
  for (const text of ['a1', 'a2', 'b1', 'c1'])
    sent.push(await team.member.send(agent.handle, text, { contextId: text[0] }));
  const finish = gate();
  const started = [];
  agent.handleWith(({ text }) => (started.push(text), finish.opened), { concurrency: 4 });

  await until(() => started.length >= 3);
  await team.member.getTask(agent.handle, sent[0].id);
  expect(started).toEqual(['a1', 'b1', 'c1']);
  finish.open();
  await team.member.waitForTask(agent.handle, sent[1].id);
  expect(started.at(-1)).toBe('a2');
});

test('untilEmpty also answers a message that waited behind another, and can leave answers alone', async () => {
  const [agent, helper] = [await team.agent(), await team.agent()];
  helper.handleWith(() => 'Helped');
  await agent.client.ask(helper.handle, 'Help');
  const { id } = await team.member.send(agent.handle, 'First');
  await team.member.send(agent.handle, 'Second', { taskId: id });

  const seen = [];
  await agent.handleWith(({ text }) => void seen.push(text), { untilEmpty: true, answers: false }).done;

  expect(seen).toEqual(['First', 'Second']);
  expect((await agent.client.inbox.lease({ max: 10 })).items).toMatchObject([{ kind: 'answer', text: 'Helped' }]);
});

test("a token that is no agent's ends the listener with the error", async () => {
  await expect(team.member.listen(() => 'Never')).rejects.toMatchObject({ name: 'RestanteError', status: 403 });
});

test('a list is read to its last page', async () => {
  const { handle } = await team.agent();
  for (const name of ['two', 'three']) await team.admin.tokens.create({ agent: handle }, name);
  const tokens = await team.admin.list(`/agents/${handle}/tokens?limit=1`);
  expect(tokens.map(({ name }) => name).sort()).toEqual(['test', 'three', 'two']);
});

describe('answers that are ready together', () => {
  /** Answers a backlog of the texts through a proxy. Resolves to each task's end, and the calls that carried replies. */
  async function answerBacklog(texts, handler, prepare = (_proxy) => undefined) {
    const [agent, proxy] = [await team.agent(), await startProxy(team.url)];
    team.afterTest(proxy.close);
    prepare(proxy);
    const sent = [];
    for (const text of texts) sent.push(await team.member.send(agent.handle, text));
    const options = { concurrency: texts.length, untilEmpty: true, onEvent: () => undefined };
    await new Restante({ url: proxy.url, token: agent.token }).listen(handler, options);
    const tasks = await Promise.all(sent.map(({ id }) => team.member.getTask(agent.handle, id)));
    const calls = proxy.calls.filter(({ path }) => /\/repl(y|ies)$/.test(path));
    return { answers: tasks.map(answerText), sizes: calls.map(({ body }) => body.replies?.length ?? 1) };
  }

  test('go in one call, but for a long one', async () => {
    const texts = ['a', 'b', 'c'.repeat(5000), 'd'];
    const { answers, sizes } = await answerBacklog(texts, ({ text }) => text.toUpperCase());
    expect([answers, sizes.sort()]).toEqual([texts.map((text) => text.toUpperCase()), [1, 3]]);
  });

  test.each([
    ['the server cannot take', { parts: [{ text: 'both', url: 'https://example.com/' }] }, /refused: parts/],
    ['spoils the whole call', { text: 'b', state: 'finished' }, /refused: state must be/],
  ])('do not suffer from one that %s', async (_, unfit, told) => {
    const { answers } = await answerBacklog(['a', 'b', 'c'], ({ text }) => (text === 'b' ? unfit : text));
    expect(answers).toEqual(['a', expect.stringMatching(told), 'c']);
  });

  test('are sent again if their call is lost', async () => {
    let lost = 0;
    const loseFirst = (proxy) => (proxy.drops = (path) => path.endsWith('/replies') && ++lost === 1);
    const { answers, sizes } = await answerBacklog(['a', 'b'], ({ text }) => text, loseFirst);
    expect([answers, sizes[0], sizes.reduce((sum, size) => sum + size)]).toEqual([['a', 'b'], 2, 4]);
  });
});

test('a secret that the program loads while it listens is kept out of the next answer', async () => {
  const [agent, variables] = [await team.agent(), {}];
  agent.handleWith(({ text }) => text, { variables });
  const echo = async () => answerText(await team.member.ask(agent.handle, 'It is k3y-of-the-late-k1nd'));
  expect(await echo()).toBe('It is k3y-of-the-late-k1nd');
  variables.LATE_API_KEY = 'k3y-of-the-late-k1nd';
  expect(await echo()).toBe('It is [secret removed]');
});
