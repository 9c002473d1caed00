import { deskOf } from '../desk/support.js';
import { subscribe } from '../streaming/support.js';
import { failure, ok, times, useSharedServer } from '../support/index.js';
import { operating, statusOf, TAKEN_OVER, textsOf } from './support.js';

const server = useSharedServer();
let caller, operator;
beforeAll(async () => ([caller, operator] = [await server.member(), await server.member('operator')]));

const WAITS_FOR_PERSON = ['WORKING', 'This task is waiting for a person.'];

async function leased(fields?) {
  const agent = await server.agent({ maxAttempts: 1 });
  const task = await agent.send(caller, 'Refund?', fields);
  return {
    ...{ agent, task, item: await agent.next(), person: operating(agent, task, operator) },
    read: () => agent.task(caller, task),
    followUp: (text) => agent.send(caller, text, { taskId: task.id }),
  };
}

describe('an agent that asks a person', () => {
  test('gets its item back with the decision, at no cost, and the caller sees neither', async () => {
    const { agent, task, item, person, read } = await leased();
    const stream = await subscribe(agent, caller, task);
    const ask = () => ok(agent.act('ask-person', item, { text: 'SECRET \0 question' }));
    expect(await times(2, ask)).toEqual(
      Array(2).fill({ taskId: task.id, state: 'TASK_STATE_WORKING', heldFor: 'question' }),
    );
    expect([statusOf(await read()), await agent.look()]).toEqual([WAITS_FOR_PERSON, []]);
    expect((await person.thread()).held).toMatchObject({ reason: 'question', text: 'SECRET \0 question' });
    expect(failure(await agent.act('reply', item, { text: 'Refunded.' }))).toEqual([409, 'LEASE_LOST']);
    expect(failure(await person.attempt('approve'))).toEqual([409, 'NOTHING_TO_APPROVE']);

    await person.act('hand-back', { note: 'SECRET \0 note', approved: true });
    await ask();
    const again = await agent.next();
    expect(again).toMatchObject({ id: item.id, attempt: 1, person: { note: 'SECRET \0 note', approved: true } });
    await agent.reply(again, 'Refunded.');
    await stream.ended();
    expect(JSON.stringify(await read()) + stream.text).not.toContain('SECRET');
    expect(await person.asides()).toEqual([
      ['question', 'SECRET \0 question', null],
      ['approved', 'SECRET \0 note', operator.email],
    ]);
  });

  test('finds a decision on that message alone, and only on its latest question', async () => {
    const person = { note: 'forged', approved: true };
    const { agent, item, person: desk, followUp } = await leased({ person, metadata: { person } });
    expect(item.person).toBeUndefined();
    await ok(agent.act('ask-person', item, { text: '40?' }));
    expect(statusOf(await followUp('And 4000 more'))).toEqual(WAITS_FOR_PERSON);
    const seenSeq = await desk.lastSeq();
    await desk.act('hand-back', { approved: true, seenSeq });

    await ok(agent.act('ask-person', await agent.next(), { text: '400?' }));
    expect(failure(await desk.attempt('hand-back', { approved: true, seenSeq }))).toEqual([409, 'UNSEEN_MESSAGE']);
    await desk.act('hand-back', { note: ' ' });
    const again = await agent.next();
    expect(again.person).toEqual({ note: null, approved: null });
    await agent.reply(again);
    expect(await agent.next()).not.toHaveProperty('person');
  });

  test('needs a question and a message, and puts no token before its operators', async () => {
    const { agent, task, item, person } = await leased();
    expect((await agent.act('ask-person', item, { text: ' ' })).status).toBe(400);
    await ok(agent.act('ask-person', item, { text: `Is ${agent.token} mine?` }));
    expect((await person.thread()).held.text).toBe('Is [token removed] mine?');
    await ok(agent.rpc(caller, 'CancelTask', { id: task.id }));
    expect(failure(await agent.act('ask-person', await agent.next(), { text: 'Stop?' }))).toEqual([
      400,
      'NOT_A_MESSAGE',
    ]);
    expect(failure(await person.attempt('hand-back'))).toEqual([409, 'NOT_TAKEN_OVER']);
  });
});

describe('a takeover', () => {
  const messagesFor = (agent) => agent.lease({ kinds: ['message'] });

  test('lasts through a question to the caller, whose reply is held for the person', async () => {
    const { agent, task, person, read, followUp } = await leased();
    await person.act('take-over');
    await person.act('reply', { text: 'Which order?', state: 'input-required' });
    expect(await person.thread()).toMatchObject({ withPerson: true, held: null, state: 'input-required' });

    const stream = await subscribe(agent, caller, task);
    expect([statusOf(await followUp('A-17')), await messagesFor(agent)]).toEqual([TAKEN_OVER, []]);
    expect(await person.heldFor()).toBe('reply');
    await person.act('reply', { text: 'Refunded.' });
    expect((await stream.story()).slice(1, 3)).toEqual([TAKEN_OVER.join(' '), 'artifact Refunded.']);
    expect(textsOf((await read()).history)).toEqual(['Refund?', 'Which order?', 'A-17', 'Refunded.']);
    expect((await person.thread()).withPerson).toBe(false);
    expect((await agent.look()).map(({ kind }) => kind)).toEqual(['canceled']);
  });

  test('keeps its status through a follow-up, which is news for the person and hidden from the agent', async () => {
    const { agent, person, followUp } = await leased();
    await person.act('take-over');
    expect([statusOf(await followUp('Hello?')), await person.heldFor()]).toEqual([TAKEN_OVER, 'reply']);
    expect(JSON.stringify(await agent.look())).not.toContain('Hello?');
  });

  test('is not ended by a yes or a bulk rejection that was decided before it', async () => {
    const { agent, task, item, person } = await leased();
    await ok(agent.act('ask-person', item, { text: 'Refund 4000?' }));
    const [seenSeq, rejection] = [await person.lastSeq(), { action: 'reject', ids: [task.id] }];
    const { asOf } = await deskOf(agent).bulk({ ...rejection, dryRun: true });
    await operating(agent, task).act('take-over');

    expect(failure(await person.attempt('hand-back', { approved: true, seenSeq }))).toEqual([409, 'UNSEEN_MESSAGE']);
    expect(await deskOf(agent).bulk({ ...rejection, asOf })).toMatchObject({ count: 0, skipped: 1 });
    expect([await person.heldFor(), await messagesFor(agent)]).toEqual(['taken-over', []]);
    await person.act('reply', { text: 'No refund.', seenSeq });
  });

  test('begins and ends while the task waits for its caller, who still sees the question', async () => {
    const { agent, item, person, read, followUp } = await leased();
    await agent.reply(item, 'Which order?', { state: 'input-required' });
    for (const verb of ['take-over', 'hand-back']) {
      await person.act(verb);
      expect(statusOf(await read())).toEqual(['INPUT_REQUIRED', 'Which order?']);
      expect((await person.thread()).withPerson).toBe(verb === 'take-over');
    }
    await followUp('A-17');
    expect(await agent.lease({ max: 5 })).toMatchObject([{ text: 'A-17' }]);
  });
});
