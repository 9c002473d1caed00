import { foldTask } from '../../dist/apps/api/src/tasks/fold-task.js';

const PLACE = { taskId: 'task', contextId: 'context' };
const AT = '2026-01-02T03:04:05.678Z';

const message = (author, text) => ({
  messageId: text,
  role: author === 'caller' ? 'ROLE_USER' : 'ROLE_AGENT',
  parts: [{ text }],
});
const said = (author, text) => ({ author, message: message(author, text), inHistory: true });
const noted = (author, text) => ({ author, message: message(author, text) });
const artifact = (artifactId, ...texts) => ({ artifactId, parts: texts.map((text) => ({ text })) });
const made = (...artifacts) => ({ author: 'agent', artifacts });

/** Folds a log of these events. Unless told otherwise, the last one set the status. */
function fold(events, { historyLength, ...fields } = {}) {
  const stored = {
    id: PLACE.taskId,
    contextId: PLACE.contextId,
    state: 'TASK_STATE_WORKING',
    statusAt: AT,
    statusSeq: events.length,
    lastSeq: events.length,
    events: events.map((event, at) => ({ seq: at + 1, message: null, inHistory: false, artifacts: null, ...event })),
    ...fields,
  };
  return foldTask(stored, { historyLength });
}

const textsOf = (messages) => messages.map(({ parts }) => parts[0].text);

test('an answered task has its status, artifact and history, and each message names the task', () => {
  const answer = { ...said('agent', '4'), artifacts: [{ artifact: artifact('answer', '4') }] };
  expect(fold([said('caller', '2 + 2?'), answer], { state: 'TASK_STATE_COMPLETED' })).toEqual({
    id: 'task',
    contextId: 'context',
    status: { state: 'TASK_STATE_COMPLETED', message: { ...message('agent', '4'), ...PLACE }, timestamp: AT },
    artifacts: [artifact('answer', '4')],
    history: [
      { ...message('caller', '2 + 2?'), ...PLACE },
      { ...message('agent', '4'), ...PLACE },
    ],
  });
});

describe('the status', () => {
  test.each(['agent', 'server'])('shows what the %s said', (author) => {
    expect(fold([said('caller', 'hi'), noted(author, 'busy')]).status.message.parts).toEqual([{ text: 'busy' }]);
  });

  test("never shows the caller's own message, nor the question that it answers", () => {
    expect(fold([said('agent', 'which?'), said('caller', 'this')]).status.message).toBeUndefined();
  });

  test('has no message if its event has none, or was not read', () => {
    expect(fold([noted('agent', 'busy'), { author: 'server' }]).status.message).toBeUndefined();
    expect(fold([noted('agent', 'busy')], { statusSeq: 7 }).status.message).toBeUndefined();
  });

  test('comes from the event that set it, whatever followed and whichever events were read', () => {
    const events = [
      { ...noted('agent', 'first'), seq: 4 },
      { ...noted('agent', 'second'), seq: 9 },
    ];
    expect(fold(events, { statusSeq: 4 }).status.message.messageId).toBe('first');
  });

  test("gives the database's time in UTC", () => {
    expect(fold([], { statusAt: '2026-01-02T08:49:05.678+05:45' }).status.timestamp).toBe(AT);
  });
});

describe('the history', () => {
  const events = [said('caller', 'a'), noted('agent', 'busy'), said('agent', 'b'), said('caller', 'c')];

  test.each([
    [undefined, ['a', 'b', 'c']],
    [1, ['c']],
    [2, ['b', 'c']],
    [4, ['a', 'b', 'c']],
  ])('with a length of %s is %j, without the progress', (historyLength, texts) => {
    expect(textsOf(fold(events, { historyLength }).history)).toEqual(texts);
  });

  test('with a length of 0 is left out, while the status keeps its message', () => {
    const task = fold(events, { historyLength: 0, statusSeq: 3 });
    expect(task).not.toHaveProperty('history');
    expect(task.status.message.messageId).toBe('b');
  });

  test('skips an event whose message was not read', () => {
    expect(textsOf(fold([{ author: 'caller', inHistory: true }, said('agent', 'b')]).history)).toEqual(['b']);
  });
});

describe('artifacts', () => {
  const whole = (...given) => ({ artifact: artifact(...given) });
  const chunk = (...given) => ({ artifact: artifact(...given), append: true });

  test('are left out when there are none', () => {
    expect(fold([said('caller', 'hi'), made()])).not.toHaveProperty('artifacts');
  });

  test.each([
    ['chunks join up', [whole('a', '1'), chunk('a', '2', '3'), chunk('a', '4')], [artifact('a', '1', '2', '3', '4')]],
    ['a first chunk starts one', [chunk('a', '1'), chunk('a', '2')], [artifact('a', '1', '2')]],
    ['a whole one replaces its chunks', [chunk('a', '1'), whole('a', '2'), chunk('a', '3')], [artifact('a', '2', '3')]],
    [
      'each gets its own chunks',
      [chunk('a', '1'), chunk('b', '2'), chunk('a', '3')],
      [artifact('a', '1', '3'), artifact('b', '2')],
    ],
    [
      'a replaced one keeps its place',
      [whole('b', '1'), whole('a', '2'), whole('b', '3')],
      [artifact('b', '3'), artifact('a', '2')],
    ],
  ])('%s, in one event or in several', (_name, changes, expected) => {
    expect(fold([made(...structuredClone(changes))]).artifacts).toEqual(expected);
    expect(fold(structuredClone(changes).map((change) => made(change))).artifacts).toEqual(expected);
  });

  test('keep the name that their first chunk gave', () => {
    const named = (name, text) => made({ artifact: { ...artifact('a', text), name }, append: true });
    expect(fold([named('Report', '1'), named('Other', '2')]).artifacts).toEqual([
      { ...artifact('a', '1', '2'), name: 'Report' },
    ]);
  });
});
