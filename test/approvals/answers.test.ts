import { randomUUID } from 'node:crypto';
import { hostedOn } from '../hosted/support.js';
import { exchange, invocable, overRest, TRANSPORTS } from '../invoke/support.js';
import { moderated } from '../moderation/support.js';
import { pushesOf, sendWith, useReceiver } from '../push/support.js';
import { chunk, openStream, subscribe } from '../streaming/support.js';
import { failure, message, ok, rpc03, tally, times, until, useSharedServer } from '../support/index.js';
import { useServices } from '../support/model.js';
import { ANSWER_HELD, operating, statusOf, textsOf } from './support.js';

const server = useSharedServer();
const receiver = useReceiver();
const hosted = hostedOn(server, useServices());
let guest, member;
beforeAll(async () => ([guest, member] = [await server.guest(), await server.member()]));

const GUARDED = { whoCanWrite: 'anyone', approveAnswers: 'outside' };
const artifactsOf = (task) => task.artifacts?.map(({ parts }) => parts.map((part) => part.text).join(''));

async function leased(agent?, caller = guest) {
  agent ??= await server.agent(GUARDED);
  const task = await agent.send(caller, 'Refund?');
  return {
    agent,
    task,
    item: await agent.next(),
    person: operating(agent, task),
    read: () => agent.task(caller, task),
  };
}

async function sayMuch(agent, item) {
  await ok(agent.act('progress', item, { text: 'SECRET progress' }));
  await ok(agent.act('progress', item, chunk('SECRET ')));
  await ok(agent.act('progress', item, chunk('chunks', { append: true })));
  return agent.reply(item, 'SECRET answer', { artifacts: [{ name: 'SECRET name', parts: [{ text: 'SECRET file' }] }] });
}

test('by no route does a caller see a held answer, nor the original once it is edited', async () => {
  const [agent, operator] = [await server.agent(GUARDED), await server.member('operator')];
  const task = await sendWith(agent, guest, { url: receiver.url() });
  const pushNotificationConfig = { url: receiver.url('/03') };
  await ok(rpc03(agent.url, guest, 'tasks/pushNotificationConfig/set', { taskId: task.id, pushNotificationConfig }));
  const streams = [
    await subscribe(agent, guest, task),
    await openStream(agent, guest, 'tasks/resubscribe', { id: task.id }, { headers: { 'a2a-version': '' } }),
  ];
  const everything = async () => {
    await pushesOf(server, task).settled();
    const reads = [
      await agent.task(guest, task),
      await ok(agent.rpc(guest, 'ListTasks', { includeArtifacts: true })),
      await ok(rpc03(agent.url, guest, 'tasks/get', { id: task.id })),
    ];
    return JSON.stringify([reads, streams.map(({ text }) => text), receiver.requests()]);
  };

  expect(await sayMuch(agent, await agent.next())).toMatchObject({ heldFor: 'approve-answer' });
  expect(statusOf(await agent.task(guest, task))).toEqual(ANSWER_HELD);
  expect(await everything()).not.toContain('SECRET');
  const person = operating(agent, task, operator);
  expect((await person.thread()).held).toMatchObject({
    ...{ reason: 'approve-answer', text: 'SECRET answer', state: 'completed' },
    artifacts: [{ text: 'SECRET chunks' }, { text: 'SECRET file' }],
  });

  expect((await person.attempt('approve', { text: ' ' })).status).toBe(400);
  await person.act('approve', { text: 'Edited', note: 'SECRET note' });
  const story = ['WORKING', ANSWER_HELD.join(' '), 'artifact Edited', 'COMPLETED Edited'];
  expect(await streams[0].story()).toEqual(['task SUBMITTED', ...story]);
  await streams[1].ended();
  expect(await everything()).not.toContain('SECRET');
  expect(receiver.story()).toEqual(expect.arrayContaining(story));
  expect((await person.thread()).events.slice(-2)).toMatchObject([
    { aside: 'edited', text: 'SECRET note', operator: operator.email },
    { aside: null, text: 'Edited', operator: operator.email },
  ]);
});

test('an approval lets the answer go with its artifacts and chunks, once, and without its progress', async () => {
  const { agent, item, person, read } = await leased();
  await sayMuch(agent, item);
  const results = await times(3, () => person.attempt('approve'));
  expect(tally(results.map((result) => failure(result).join()))).toEqual({ '204,': 1, '409,TASK_FINISHED': 2 });
  const task = await read();
  expect([statusOf(task), textsOf(task.history), artifactsOf(task)]).toEqual([
    ['COMPLETED', 'SECRET answer'],
    ['Refund?', 'SECRET answer'],
    ['SECRET chunks', 'SECRET file'],
  ]);
});

test.each(['input-required', 'rejected', 'failed'])('a reply of %s is held, and keeps its state', async (state) => {
  const { agent, item, person, read } = await leased();
  await agent.reply(item, 'Words', { state });
  expect([statusOf(await read()), (await person.thread()).held.state]).toEqual([ANSWER_HELD, state]);
  await person.act('approve', { text: 'Kinder words' });
  expect(statusOf(await read())).toEqual([state.toUpperCase().replace('-', '_'), 'Kinder words']);
});

test("an agent's reason for giving a message up is shown only to its operators", async () => {
  const { agent, item, person, read } = await leased();
  await ok(agent.act('fail', item, { fault: 'message', text: 'SECRET', state: 'rejected' }));
  expect(statusOf(await read())).toEqual(['REJECTED', 'The agent could not answer this message.']);
  expect(await person.asides()).toEqual([['answer', 'SECRET', null]]);
});

test('an ack is held only if chunks would go out with it, and concludes with the edited answer', async () => {
  const [silent, chunky, answered] = [await leased(), await leased(), await leased()];
  expect((await ok(silent.agent.act('ack', silent.item))).state).toBe('TASK_STATE_COMPLETED');

  await ok(chunky.agent.act('progress', chunky.item, chunk('all of it')));
  await ok(chunky.agent.act('ack', chunky.item));
  expect(artifactsOf(await chunky.read())).toBeUndefined();
  await chunky.person.act('approve');
  expect(await chunky.read()).toMatchObject({ status: { state: 'TASK_STATE_COMPLETED' }, artifacts: [{}] });

  const { agent, task, item, person, read } = answered;
  await agent.reply(item, 'SECRET');
  const seenSeq = await person.lastSeq();
  expect(statusOf(await agent.send(guest, 'Thanks', { taskId: task.id }))).toEqual(ANSWER_HELD);
  expect(await agent.look()).toEqual([]);
  expect(failure(await person.attempt('approve', { seenSeq }))).toEqual([409, 'UNSEEN_MESSAGE']);
  await person.act('approve', { text: 'Edited' });
  await ok(agent.act('ack', await agent.next()));
  expect([statusOf(await read()), artifactsOf(await read())]).toEqual([['COMPLETED', 'Edited'], ['Edited']]);
});

test('a held reply can be repeated, and its lease can do nothing else', async () => {
  const { agent, item, person } = await leased();
  await times(2, () => agent.reply(item, 'Yes.'));
  for (const [verb, body] of [['reply', { text: 'No.' }], ['progress'], ['ack'], ['release']])
    expect(failure(await agent.act(verb, item, body))).toEqual([409, 'LEASE_LOST']);
  await person.act('approve');
  expect((await agent.reply(item, 'Yes.')).state).toBe('TASK_STATE_COMPLETED');
  expect((await person.asides()).map(([kind]) => kind)).toEqual(['answer', 'approved']);
});

test('an answer that is sent back is dropped with its chunks at no cost, and the next is approved anew', async () => {
  const { agent, item, person, read } = await leased(await server.agent({ ...GUARDED, maxAttempts: 1 }));
  await sayMuch(agent, item);
  const seenSeq = await person.lastSeq();
  await person.act('hand-back', { note: 'Shorter' });
  expect(failure(await agent.act('reply', item, { text: 'Unasked' }))).toEqual([409, 'LEASE_LOST']);
  const again = await agent.next();
  expect(again).toMatchObject({ id: item.id, attempt: 1, person: { note: 'Shorter', approved: false } });
  await agent.reply(again, 'Short');
  expect(failure(await person.attempt('approve', { seenSeq }))).toEqual([409, 'UNSEEN_MESSAGE']);
  await person.act('approve', { seenSeq: await person.lastSeq() });
  expect(JSON.stringify(await read())).not.toMatch(/SECRET|Shorter/);
  expect(artifactsOf(await read())).toEqual(['Short']);
});

test.each([
  ['CANCELED', ({ agent, task }) => ok(agent.rpc(guest, 'CancelTask', { id: task.id }))],
  ['REJECTED', ({ person }) => person.act('reply', { text: 'No.', state: 'rejected' })],
  ['FAILED', ({ task }) => server.sql(`UPDATE tasks SET created_at = '2000-01-01' WHERE id = $1`, [task.id])],
])('a task that ends %s while its answer is held never shows it', async (state, end) => {
  const scene = await leased(await server.agent({ ...GUARDED, taskTtlSeconds: 3600 }));
  const { agent, task, item, person } = scene;
  await sayMuch(agent, item);
  await end(scene);
  const ended = await agent.taskIn(guest, task, state);
  await agent.send(guest, 'Another', { contextId: task.contextId });
  expect(JSON.stringify([ended, await agent.look()])).not.toContain('SECRET');
  expect(failure(await person.attempt('approve'))).toEqual([409, 'TASK_FINISHED']);
});

test('it goes by the real caller, and a calling agent gets only what was approved', async () => {
  const [agent, relay] = [await server.agent(GUARDED), await server.agent({ whoCanWrite: 'anyone' })];
  await agent.send(relay, 'passed on', { referenceTaskIds: [(await relay.send(guest)).id] });
  await agent.reply(await agent.next(), 'At once');
  expect((await relay.next({ kinds: ['answer'] })).text).toBe('At once');

  await agent.set({ approveAnswers: 'all' });
  const { item, person } = await leased(agent, relay);
  await sayMuch(agent, item);
  await person.act('approve', { text: 'Edited' });
  const answer = await relay.next({ kinds: ['answer'] });
  expect([answer.text, JSON.stringify(answer).includes('SECRET')]).toEqual(['Edited', false]);
});

test('switching on covers a lease under way, and switching off lets neither an answer nor its chunks go', async () => {
  const agent = await server.agent({ whoCanWrite: 'anyone' });
  const [whole, chunky] = [await leased(agent, member), await leased(agent, member)];
  await agent.set({ approveAnswers: 'all' });
  await agent.reply(whole.item, 'SECRET');
  await ok(agent.act('progress', chunky.item, chunk('SECRET ')));
  await agent.set({ approveAnswers: 'none' });
  await ok(agent.act('progress', chunky.item, chunk('rest', { append: true })));
  await agent.reply(chunky.item, 'Done');
  expect([await whole.read(), await chunky.read()].map(statusOf)).toEqual([ANSWER_HELD, ANSWER_HELD]);

  for (const { person } of [whole, chunky]) await person.act('approve');
  expect([await whole.read(), await chunky.read()].map(artifactsOf)).toEqual([['SECRET'], ['SECRET rest', 'Done']]);
});

test.each([
  ['an edit with a token', ({ agent }) => ({ text: `Use ${agent.token}` })],
  [
    'a term that is blocked since, across two chunks',
    ({ setRules }) => setRules({ blockedTerms: ['nightjar'] }).then(() => ({})),
  ],
])('an approval does not get past moderation: %s', async (_name, prepare) => {
  const team = await moderated(server, null, GUARDED);
  const { agent, item, person, read } = await leased(team.agent);
  await ok(agent.act('progress', item, chunk('the night')));
  await ok(agent.act('progress', item, chunk('jar flies', { append: true })));
  await agent.reply(item, 'See the draft.');
  expect(failure(await person.attempt('approve', await prepare(team)))).toEqual([422, 'OUTPUT_BLOCKED']);
  expect(JSON.stringify(await read())).not.toMatch(/night|rst_/);
});

test('a waiting send returns once the answer is held', async () => {
  const agent = await server.agent(GUARDED);
  await agent.lease();
  const sending = ok(agent.rpc(guest, 'SendMessage', { message: message(), configuration: {} }));
  await agent.reply(await agent.next(), 'SECRET');
  expect(statusOf((await sending).result.task)[1]).toMatch(`${ANSWER_HELD[1]} Your message is kept`);
});

test('a hosted answer is asked for whole, and the model reads the note that sends it back', async () => {
  const { agent, model } = await hosted((call) => call.say(`Draft ${randomUUID()}`), GUARDED);
  const person = operating(agent, await agent.send(undefined, 'Refund?'));
  const first = await until(async () => (await person.thread()).held);
  await person.act('hand-back', { note: 'Mention the receipt' });
  const second = await until(async () => (await person.thread()).held);
  expect(second.text).not.toBe(first.text);
  expect(model.calls.map(({ body }) => Boolean(body.stream))).toEqual([false, false]);
  expect(model.calls[1].prompt).toMatch(/Refund\?.*<\/outside-.*Mention the receipt/s);
});

describe('an invoke', () => {
  test.each(TRANSPORTS)('over %s is refused at no cost where an approval would apply', async (_name, invoke) => {
    const { agent, key: newKey } = await invocable(server);
    const key = await newKey();
    for (const settings of [{ approveMessages: 'outside' }, { approveMessages: 'none', approveAnswers: 'all' }]) {
      await agent.set(settings);
      expect(await invoke(server, key, agent)).toMatchObject({ status: 403, reason: 'APPROVAL_REQUIRED' });
    }
    expect([await key.used(), await server.sql('SELECT FROM tasks WHERE agent_id = $1', [agent.id])]).toEqual([0, []]);
    await agent.set({ approveAnswers: 'none' });
    expect((await exchange(agent, invoke(server, key, agent))).answer).toBe('done');
  });

  test('that is under way when approvals are switched on gets no answer, and is refunded', async () => {
    const { agent, key: newKey } = await invocable(server);
    const key = await newKey();
    const calling = overRest(server, key, agent);
    const item = await agent.next();
    await agent.set({ approveAnswers: 'outside' });
    await agent.reply(item, 'SECRET');
    expect(await calling).toMatchObject({ status: 403, reason: 'APPROVAL_REQUIRED' });
    expect([await key.used(), await key.memory()]).toEqual([0, []]);
  });
});
