import { randomUUID } from 'node:crypto';
import { modelOf } from '../mcp/support.js';
import {
  describeOnPostgres,
  failure,
  message,
  ok,
  refusal,
  startReceiver,
  tally,
  times,
  useSharedServer,
} from '../support/index.js';
import { MESSAGE_HELD, operating, resendDeadItem, statusOf, textsOf } from './support.js';

const server = useSharedServer();
let guest, member;
beforeAll(async () => ([guest, member] = [await server.guest(), await server.member()]));

const guarded = (fields?) => server.agent({ whoCanWrite: 'anyone', approveMessages: 'outside', ...fields });

/** A task whose first message is approved and leased. */
async function inHand(agent, fields?) {
  const task = await agent.send(guest, 'first', fields);
  const person = operating(agent, task);
  await person.act('approve');
  return { task, person, item: await agent.next() };
}

test('an outside message waits for a person, wakes nobody, and then costs one attempt', async () => {
  const [receiver, operator] = [await startReceiver(), await server.member('operator')];
  const agent = await guarded({ webhookUrl: receiver.url, maxAttempts: 1 });
  const task = await agent.send(guest, 'Refund?');
  const person = operating(agent, task, operator);
  expect([statusOf(task), statusOf(await agent.task(guest, task))]).toEqual([MESSAGE_HELD, MESSAGE_HELD]);
  expect([await agent.lease(), await agent.look()]).toEqual([[], []]);
  expect(await server.sql('SELECT FROM deliveries WHERE agent_id = $1', [agent.id])).toEqual([]);
  expect(await person.thread()).toMatchObject({ item: { heldFor: 'approve-message' }, held: { text: null } });
  expect(failure(await person.attempt('hand-back'))).toEqual([409, 'NOT_TAKEN_OVER']);
  expect((await person.attempt('approve', { text: 'Reworded' })).body.error.message).toMatch(/^text replaces only/);

  await person.act('approve', { note: 'A regular' });
  expect(JSON.parse((await receiver.request(1)).text).data.taskId).toBe(task.id);
  receiver.close();
  expect(statusOf(await agent.task(guest, task))).toEqual(['SUBMITTED', undefined]);
  const item = await agent.next();
  expect(item).toMatchObject({ text: 'Refund?', attempt: 1, person: { note: 'A regular', approved: null } });
  expect(failure(await person.attempt('approve'))).toEqual([409, 'NOTHING_TO_APPROVE']);
  expect((await agent.reply(item)).state).toBe('TASK_STATE_COMPLETED');
  expect(JSON.stringify(await agent.task(guest, task))).not.toContain('A regular');
  expect(await person.asides()).toEqual([['approved', 'A regular', operator.email]]);
});

test('"outside" goes by the mark, so it holds what a teammate passes on, and "all" holds the team too', async () => {
  const [agent, relay] = [await guarded(), await server.agent({ whoCanWrite: 'anyone' })];
  const outside = await relay.send(guest);
  const relayed = await agent.send(relay, 'passed on', { referenceTaskIds: [outside.id] });
  const own = await agent.send(relay, 'its own');
  expect([relayed, own].map(statusOf)).toEqual([MESSAGE_HELD, ['SUBMITTED', undefined]]);
  const followUp = await agent.send(relay, 'and this', { taskId: own.id, referenceTaskIds: [outside.id] });
  expect(statusOf(followUp)).toEqual(MESSAGE_HELD);
  expect((await agent.look()).map(({ text }) => text)).toEqual(['its own']);

  await agent.set({ approveMessages: 'all' });
  expect(statusOf(await agent.send(member))).toEqual(MESSAGE_HELD);
});

test('each follow-up needs its own approval, and they reach the agent in order', async () => {
  const agent = await guarded();
  const { task, person, item } = await inHand(agent);
  for (const text of ['second', 'third']) await agent.send(guest, text, { taskId: task.id });
  await person.act('approve');
  expect((await agent.look()).map(({ text }) => text)).toEqual(['first', 'second']);
  expect(await agent.lease()).toEqual([]);

  await agent.reply(item, 'one');
  await agent.reply(await agent.next(), 'two');
  expect([statusOf(await agent.task(guest, task)), await agent.lease()]).toEqual([MESSAGE_HELD, []]);
  await person.act('approve');
  const last = await agent.next();
  expect([...textsOf(last.history), last.text]).toEqual(['first', 'second', 'one', 'two', 'third']);
});

test('of operators who approve at once, one lets one message go, and none what they have not read', async () => {
  const agent = await guarded();
  const task = await agent.send(guest, 'first');
  const person = operating(agent, task);
  const early = await person.lastSeq();
  await agent.send(guest, 'second', { taskId: task.id });
  expect(failure(await person.attempt('approve', { seenSeq: early }))).toEqual([409, 'UNSEEN_MESSAGE']);

  const seenSeq = await person.lastSeq();
  const results = await times(4, () => person.attempt('approve', { seenSeq }));
  expect(tally(results.map((result) => failure(result).join()))).toEqual({ '204,': 1, '409,UNSEEN_MESSAGE': 3 });
  expect((await agent.look()).map(({ text }) => text)).toEqual(['first']);
});

test.each([
  ['still waits', () => undefined],
  ['is turned down', ({ person }) => person.act('reply', { text: 'No.', state: 'rejected' })],
  ['is answered by a person', ({ person }) => person.act('reply', { text: 'Done.' })],
  ['is canceled', ({ agent, task }) => ok(agent.rpc(guest, 'CancelTask', { id: task.id }))],
  ['is taken over', ({ person }) => person.act('take-over')],
  [
    'is asked back about, and its sequel approved',
    async ({ agent, task, person }) => {
      await person.act('reply', { text: 'Pardon?', state: 'input-required' });
      await agent.send(guest, 'sequel', { taskId: task.id });
      await person.act('approve');
    },
  ],
])('the agent has no way to read a message that %s', async (_name, decide) => {
  const [agent, contextId] = [await guarded(), randomUUID()];
  const { task, person } = await inHand(agent, { contextId });
  await agent.send(guest, 'SECRET', { taskId: task.id });
  await decide({ agent, task, person });
  await agent.set({ approveMessages: 'none' });
  await agent.send(guest, 'a later task', { contextId });

  const read = await (await modelOf(agent)).use('get_task', { taskId: task.id });
  const seen = JSON.stringify([read, await agent.look(), await agent.lease({ max: 10 })]);
  expect(seen).toMatch(/first.*a later task/s);
  expect(seen).not.toContain('SECRET');
  expect(textsOf((await agent.task(guest, task)).history)).toContain('SECRET');
});

test('the agent is not told of a task that it never saw, and sending that again changes nothing', async () => {
  const [agent, copy] = [await guarded(), message('spam')];
  const task = await agent.send(guest, copy);
  await operating(agent, task).act('reply', { text: 'No.', state: 'rejected' });
  expect(statusOf(await agent.send(guest, copy))).toEqual(['REJECTED', 'No.']);
  await ok(agent.rpc(guest, 'CancelTask', { id: (await agent.send(guest)).id }));
  expect(await agent.look()).toEqual([]);
});

test('switching on holds what the agent has not seen, and switching off lets nothing go by itself', async () => {
  const agent = await guarded({ approveMessages: 'none' });
  await agent.send(guest, 'leased');
  const [item, waiting] = [await agent.next(), await agent.send(guest, 'waiting')];
  await agent.send(member, 'of the team');
  await agent.set({ approveMessages: 'outside' });
  expect(statusOf(await agent.task(guest, waiting))).toEqual(MESSAGE_HELD);
  expect((await agent.reply(item)).state).toBe('TASK_STATE_COMPLETED');

  await agent.set({ approveMessages: 'none' });
  expect(statusOf(await agent.send(guest, 'behind it', { taskId: waiting.id }))).toEqual(MESSAGE_HELD);
  expect((await agent.look()).map(({ text }) => text)).toEqual(['of the team']);
  await agent.set({ paused: true });
  await operating(agent, waiting).act('approve');
  await agent.set({ paused: false });
  expect((await agent.look()).map(({ text }) => text)).toEqual(['waiting', 'of the team', 'behind it']);

  await agent.set({ approveMessages: 'outside' });
  expect((await agent.look()).map(({ text }) => text)).toEqual(['waiting', 'of the team']);
});

test("an operator's resend needs approval, by the mark that the first task had", async () => {
  const [agent, relay] = [await guarded({ maxAttempts: 1 }), await server.agent({ whoCanWrite: 'anyone' })];
  const task = await agent.send(relay, 'passed on', { referenceTaskIds: [(await relay.send(guest)).id] });
  await operating(agent, task).act('approve');
  await ok(agent.act('release', await agent.next()));
  const resent = await resendDeadItem(agent);
  expect([statusOf(await agent.task(relay, resent)), await agent.lease()]).toEqual([MESSAGE_HELD, []]);
});

test('messages that the time limit ended unapproved still need approval when they are sent again', async () => {
  const agent = await guarded({ taskTtlSeconds: 3600 });
  const task = await agent.send(guest, 'first');
  await agent.send(guest, 'second', { taskId: task.id });
  await server.sql(`UPDATE tasks SET created_at = created_at - interval '2 hours' WHERE id = $1`, [task.id]);
  await agent.taskIn(guest, task, 'FAILED');
  await agent.set({ approveMessages: 'none' });
  const person = operating(agent, await resendDeadItem(agent));
  expect(await agent.look()).toEqual([]);
  await person.act('approve');
  expect([(await agent.look()).map(({ text }) => text), await person.heldFor()]).toEqual([
    ['first'],
    'approve-message',
  ]);
});

test('handing back a task that was taken over approves nothing', async () => {
  const agent = await guarded();
  const person = operating(agent, await agent.send(guest));
  await person.act('take-over');
  await person.act('hand-back', { note: 'Yours' });
  expect([await person.heldFor(), await agent.lease()]).toEqual(['approve-message', []]);
  await person.act('approve');
  expect((await agent.next()).person).toEqual({ note: 'Yours', approved: null });
});

test('held messages fill the bound on waiting outside messages', async () => {
  const agent = await guarded();
  const task = await agent.send(guest);
  await server.sql(
    `INSERT INTO inbox_items (id, agent_id, task_id, event_seq, kind, trust, state, held_for, held_since, created_at)
     SELECT gen_random_uuid(), $1, gen_random_uuid(), 1, 'message', 'outside', 'held', 'approve-message', now(), now()
     FROM generate_series(1, 9999)`,
    [agent.id],
  );
  const full = refusal(await agent.trySend(guest));
  await server.sql('DELETE FROM inbox_items WHERE agent_id = $1 AND task_id <> $2', [agent.id, task.id]);
  expect(full).toEqual([429, expect.any(Number), 'INBOX_FULL']);
});

test('a send that asks to wait returns at once, and says why', async () => {
  const agent = await guarded();
  await inHand(agent);
  const { task } = (await ok(agent.rpc(guest, 'SendMessage', { message: message(), configuration: {} }))).result;
  expect(statusOf(task)[1]).toMatch(`${MESSAGE_HELD[1]} Your message is kept, as task ${task.id}.`);
  expect(task.status.message.metadata).toEqual({ reason: 'AWAITING_APPROVAL' });
});

describeOnPostgres('while the agent leases', () => {
  test('switching on leaves each message either leased or held', async () => {
    const agent = await guarded({ approveMessages: 'none' });
    await times(40, () => agent.send(member));
    const [leases] = await Promise.all([times(20, () => agent.lease()), agent.set({ approveMessages: 'all' })]);
    const items = await server.sql('SELECT state, approval FROM inbox_items WHERE agent_id = $1', [agent.id]);
    const { 'leased null': leased = 0, ...others } = tally(items.map(({ state, approval }) => `${state} ${approval}`));
    expect([leased, others]).toEqual([leases.flat().length, { 'held awaited': 40 - leased }]);
  });
});
