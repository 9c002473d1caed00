import { Drafts } from '../../dist/apps/api/src/inbox/changing/drafts.js';
import * as moves from '../../dist/apps/api/src/inbox/changing/transitions/index.js';

const said = (text, state = 'completed') => ({ state, parts: [{ text }] });
const FROM_AGENT = { callerId: 'asker', sender: { kind: 'agent', handle: 'asker', workspace: 'main' } };

/** A submitted task with one message for each of the items' fields. */
function locked(itemFields, taskFields = {}) {
  const items = itemFields.map((fields, index) => ({
    ...{ id: `item-${index}`, agentId: 'agent', taskId: 'task', eventSeq: index + 1, kind: 'message', outcome: null },
    ...{ state: 'leased', attempt: 1, maxAttempts: 5, leaseToken: 'lease', leaseSeconds: 300, ...fields },
  }));
  const row = {
    ...{ id: 'task', agentId: 'agent', callerId: 'member', sender: { kind: 'member' }, trust: 'team', contextId: 'c' },
    ...{ state: 'TASK_STATE_SUBMITTED', answerInTransit: false, lastSeq: items.length, messageCount: items.length },
    ...{
      bytes: 100,
      seen: true,
      lastAnswer: null,
      parentTaskId: null,
      heldChunksSeq: null,
      agent: { handle: 'agent' },
      ...taskFields,
    },
  };
  const drafts = new Drafts({ now: '2026-01-01T00:00:00Z', tasks: [row], items });
  const [task, all] = [drafts.task('task'), items.map(({ id }) => drafts.item(id))];
  const states = () => [task.row.state.replace('TASK_STATE_', ''), ...all.map((item) => item.row.state)];
  return { drafts, task, item: all[0], items: all, states };
}

const NO_DECISION = { note: null, approved: null };
const QUEUED = { state: 'queued', attempt: 0, leaseToken: null };
const textsOf = (task) => task.events.map((event) => event.message?.parts[0].text);

describe("the agent's moves", () => {
  test.each([
    ['completed', 'COMPLETED'],
    ['failed', 'FAILED'],
    ['rejected', 'REJECTED'],
    ['input-required', 'INPUT_REQUIRED'],
  ])('a reply of %s to the last message gives %s', (given, state) => {
    const { task, item, states } = locked([{}]);
    moves.reply(task, item, said('word', given));
    expect(states()).toEqual([state, 'done']);
    expect(task.isOpen).toBe(given === 'input-required');
    expect(task.events[0].artifacts?.[0].artifact.parts).toEqual(
      given === 'completed' ? [{ text: 'word' }] : undefined,
    );
  });

  test('a reply with a later message waiting offers that one, and an ack of it makes the reply the answer', () => {
    const { task, items, states } = locked([{}, QUEUED]);
    moves.reply(task, items[0], said('first'));
    expect(states()).toEqual(['SUBMITTED', 'done', 'ready']);
    moves.acknowledge(task, items[1], 'ack');
    expect(states()).toEqual(['COMPLETED', 'done', 'done']);
    expect(task.events[1]).toMatchObject({ inHistory: false, message: { parts: [{ text: 'first' }] } });
  });

  test('a full task refuses progress and a question unchanged, and takes its answer', () => {
    const { drafts, task, item, states } = locked([{}], { bytes: 7 * 2 ** 20 });
    expect(() => moves.reportProgress(task, { text: 'more' })).toThrow('The task is full');
    expect(() => moves.reply(task, item, said('which?', 'input-required'))).toThrow('The task is full');
    expect(drafts.toWrite()).toBeUndefined();
    moves.reply(task, item, said('done'));
    expect(states()).toEqual(['COMPLETED', 'done']);
  });

  test.each([
    [{ attempt: 1 }, {}, { state: 'delayed', attempt: 1, dueInSeconds: 30 }],
    [{ attempt: 3 }, {}, { state: 'delayed', attempt: 3, dueInSeconds: 120 }],
    [{ attempt: 9, maxAttempts: 10 }, {}, { state: 'delayed', attempt: 9, dueInSeconds: 3600 }],
    [{ attempt: 1 }, { delaySeconds: 0 }, { state: 'ready', attempt: 1 }],
    [{ attempt: 5 }, { unstarted: true }, { state: 'ready', attempt: 4 }],
  ])('%j released with %j is %j', (fields, how, expected) => {
    const { task, item } = locked([fields]);
    moves.release(task, item, how);
    expect(item.toWrite()).toMatchObject({ ...expected, leaseToken: null });
    expect(task.events).toEqual([]);
  });

  test.each(['release', 'lapse'])('%s of the last attempt fails the task, and keeps only that item', (move) => {
    const { task, item, states } = locked([{ attempt: 5 }, QUEUED]);
    moves[move](task, item, {});
    expect(states()).toEqual(['FAILED', 'dead', 'done']);
    expect(textsOf(task)).toEqual(['The agent did not answer in 5 attempts.']);
  });

  test('a lapsed lease can still answer', () => {
    const { task, item } = locked([{}]);
    moves.lapse(task, item);
    expect([item.row.state, item.isLeasedWith('lease')]).toEqual(['ready', true]);
  });
});

describe('an answer to a calling agent', () => {
  test('keeps the task working, and closed, until it has landed', () => {
    const { task, item, states } = locked([{}], FROM_AGENT);
    moves.reply(task, item, said('42'));
    expect([...states(), task.isOpen]).toEqual(['WORKING', 'done', false]);
    const [{ item: answer, endsAs }] = task.answers;
    expect(answer).toMatchObject({ agentId: 'asker', kind: 'answer', notice: { state: 'completed' } });

    for (let run = 0; run < 2; run++) moves.finishTransit(task, { state: endsAs, message: answer.notice.message });
    expect(states()).toEqual(['COMPLETED', 'done']);
    expect(textsOf(task)).toEqual(['42', '42']);
  });

  test('fails the task if it never can land', () => {
    const { task, item, states } = locked([{}], FROM_AGENT);
    moves.reply(task, item, said('42'));
    moves.finishTransit(task, undefined);
    expect(states()).toEqual(['FAILED', 'done']);
  });
});

describe('telling the agent to stop', () => {
  test.each([
    ['a cancel', true, (task) => moves.cancel(task), 1],
    ['a cancel', false, (task) => moves.cancel(task), 0],
    ['a failure that stops it', true, (task) => moves.fail(task, { why: 'late', stopsAgent: true }), 1],
    ['another failure', true, (task) => moves.fail(task, { why: 'blocked' }), 0],
    ["a person's answer", true, (task) => moves.replyAsPerson(task, said('mine'), Infinity), 1],
  ])('%s, with seen %s', (_, seen, move, orders) => {
    const { task, states } = locked([{}, QUEUED], { seen });
    move(task);
    expect(states().slice(1)).toEqual(['done', 'done']);
    expect(task.notices.map(({ kind }) => kind)).toEqual(Array(orders).fill('canceled'));
  });
});

describe("a person's moves", () => {
  test('a takeover ends the lease at no cost, happens once, and is undone by a hand-back', () => {
    const { task, item, states } = locked([{}, QUEUED]);
    expect([moves.takeOver(task), moves.takeOver(task)]).toEqual([true, false]);
    expect(states()).toEqual(['WORKING', 'held', 'queued']);
    expect([item.row.attempt, item.isLeasedWith('lease'), task.notices.length]).toEqual([0, false, 1]);

    const order = locked([{ kind: 'canceled', state: 'ready' }]).item;
    moves.handBack(task, [order], NO_DECISION, Infinity);
    expect([...states(), order.row.state]).toEqual(['SUBMITTED', 'ready', 'queued', 'done']);
  });

  test.each([
    ['NOT_TAKEN_OVER', [{}], (task) => moves.handBack(task, [], NO_DECISION, Infinity)],
    [
      'UNSEEN_MESSAGE',
      [{ state: 'held', heldFor: 'question', heldSeq: 2 }],
      (task) => moves.handBack(task, [], NO_DECISION, 1),
    ],
    ['UNSEEN_MESSAGE', [{}, QUEUED], (task) => moves.replyAsPerson(task, said('mine'), 1)],
  ])('%s changes nothing', (reason, items, move) => {
    const { drafts, task } = locked(items);
    expect(() => move(task)).toThrow(expect.objectContaining({ reason }));
    expect(drafts.toWrite()).toBeUndefined();
  });

  test('a revived item has all of its attempts', () => {
    const { item } = locked([{ kind: 'answer', state: 'dead', attempt: 5 }]);
    moves.revive(item);
    expect(item.toWrite()).toMatchObject({ state: 'ready', attempt: 0, leaseToken: null });
  });
});
