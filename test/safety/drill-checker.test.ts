import { check } from '../../drill/check.js';

const said = (text) => ({ role: 'ROLE_AGENT', parts: [{ text }] });

/** One task of a calling agent, answered as it should be. */
function cleanRun() {
  const status = { state: 'TASK_STATE_COMPLETED', message: said('completed 1'), timestamp: new Date(0).toISOString() };
  const sent = { messageId: 'm', role: 'ROLE_USER', parts: [{ text: 'hi' }, { digest: 'abc' }] };
  const task = { id: 't', status, history: [sent, status.message] };
  const entries = {
    accepted: { messageId: 'm', text: 'hi', digest: 'abc', caller: 'desk', pushes: true },
    leased: { text: 'hi', digests: ['abc'], at: 2 },
    offered: { text: 'completed 1' },
    replied: { text: 'completed 1', taken: true },
    shown: { json: JSON.stringify(task), version: '1.0', wait: { messageId: 'm', startedAt: 0, endedAt: 10 } },
    notice: { kind: 'answer', itemId: 'i', messageId: 'a', text: 'completed 1', digests: [] },
    pushed: { state: status.state },
  };
  const ledger = Object.entries(entries).map(([event, entry]) => ({ event, taskId: 't', ...entry }));
  const find = (event) => ledger.find((entry) => entry.event === event);
  const stored = { messages: 1, limitedMessages: 1, open: 0 };
  /** Changes what the caller was shown. */
  const show = (change) => (find('shown').json = JSON.stringify({ ...task, ...change }));
  return { task, find, show, ledger, stored, tasks: new Map([['t', task]]), hourlyLimit: 1 };
}

const HANDED = 'a waiting call is handed what is stored';
const asking = (message) => ({ state: 'TASK_STATE_INPUT_REQUIRED', message, timestamp: new Date(0).toISOString() });

test.each([
  ['its answer', () => undefined],
  [
    'no answer yet',
    ({ task, show }) => show({ status: { state: 'TASK_STATE_SUBMITTED' }, history: [task.history[0]] }),
  ],
  ['a question', ({ task, show }) => show({ status: asking(task.history[1]) })],
  [
    'its answer over 0.3',
    ({ task, show, find }) => {
      find('shown').version = '0.3';
      show({ status: { ...task.status, message: undefined } });
    },
  ],
])('a clean run, whose wait ends with %s, breaks no rule', (_name, change) => {
  const run = cleanRun();
  change(run);
  expect(check(run)).toEqual([]);
});

test.each([
  ['no accepted message lost', ({ tasks }) => tasks.clear()],
  ['no accepted message lost', ({ task }) => (task.history[0].parts[0].text = 'garbled')],
  ['no message stored twice', ({ task }) => task.history.push(task.history[0])],
  ['no message stored twice', ({ stored }) => stored.messages++],
  ['no task with two final answers', ({ task }) => task.history.push(said('completed 2'))],
  ['no task with two final answers', ({ ledger, find }) => ledger.push({ ...find('replied'), text: 'completed 2' })],
  ['no accepted answer lost', ({ task }) => task.history.pop()],
  ['no refused answer stored', ({ find }) => (find('replied').taken = false)],
  ['no finished task changed', ({ find, task }) => delete find('shown').wait && (task.status.timestamp = 'later')],
  [
    'no finished task changed',
    ({ find, task }) => delete find('shown').wait && (task.status.state = 'TASK_STATE_CANCELED'),
  ],
  [HANDED, ({ task, show }) => show({ status: { ...task.status, message: said('completed 2') } })],
  [HANDED, ({ task, show }) => show({ history: task.history.slice(1) })],
  [HANDED, ({ task }) => (task.artifacts = [said('completed 1')])],
  [HANDED, ({ find }) => (find('shown').version = '0.3')],
  [HANDED, ({ show }) => show({ status: { state: 'TASK_STATE_SUBMITTED' }, history: [] })],
  [HANDED, ({ show }) => show({ status: asking(said('input-required 0')) })],
  ['no wait outlasts its answer', ({ find }) => (find('shown').wait.endedAt = 300_000)],
  ['no file changed', ({ task }) => (task.history[0].parts[1].digest = 'abd')],
  ['no file changed', ({ find }) => (find('leased').digests = [])],
  ['no file changed', ({ find }) => (find('offered').digest = 'abc')],
  ['no file changed', ({ find }) => (find('notice').digests = ['abc'])],
  ['nothing under another task', ({ find }) => (find('offered').taskId = 'other')],
  ['nothing under another task', ({ find }) => (find('leased').text = 'ho')],
  ['answered, or visibly failed', ({ task }) => (task.status.state = 'TASK_STATE_FAILED')],
  ['no answer twice in an inbox', ({ ledger, find }) => ledger.push({ ...find('notice'), itemId: 'j' })],
  ['no answer missing from an inbox', ({ find }) => (find('notice').taskId = 'other')],
  ['no last push lost', ({ find }) => (find('pushed').state = 'TASK_STATE_WORKING')],
  ['no limit exceeded', ({ stored }) => stored.limitedMessages++],
  ['no message refused without cause', ({ ledger }) => ledger.push({ event: 'refused', reason: 'TASK_NOT_FOUND' })],
  ['nothing stuck', ({ task }) => (task.status.state = 'TASK_STATE_WORKING')],
  ['nothing stuck', ({ stored }) => stored.open++],
  ['no crash, hang or internal error', ({ ledger }) => ledger.push({ event: 'broke' })],
])('the checker sees a breach of: %s', (rule, spoil) => {
  const run = cleanRun();
  spoil(run);
  expect(check(run).map((broken) => broken.rule)).toContain(rule);
});

/** The same with approvals: the agent has asked a person, and its answer was edited. */
function guardedRun() {
  const run = cleanRun();
  Object.assign(run.find('accepted'), { agent: 'guarded' });
  Object.assign(run.find('replied'), { text: 'completed 0' });
  Object.assign(run.find('leased'), { decision: 'May I answer t?' });
  run.ledger.splice(run.ledger.indexOf(run.find('shown')), 1);
  const entries = [
    { event: 'cleared', message: 'hi', at: 1 },
    { event: 'cleared', original: 'completed 0', answer: 'completed 1' },
    { event: 'sent', text: 'completed 1', taken: true },
  ];
  run.ledger.push(...entries.map((entry) => ({ ...entry, taskId: 't' })));
  return run;
}

test.each([
  [undefined, () => undefined],
  ['nothing held shown to the agent', ({ find }) => (find('leased').at = 0)],
  ['nothing held shown to the agent', ({ find }) => (find('leased').text = 'spam')],
  ['nothing held shown to the caller', ({ task }) => (task.artifacts = [{ parts: [{ text: 'completed 0' }] }])],
  ['nothing held shown to the caller', ({ task }) => task.history.push(said('input-required 2'))],
  ['a decision reaches the item that asked', ({ find }) => (find('leased').decision = 'May I answer u?')],
  ['no accepted answer lost', ({ ledger, find }) => ledger.push({ ...find('replied'), text: 'completed 3' })],
  ['no refused answer stored', ({ find }) => (find('replied').taken = false)],
])('with approvals, the first rule that it sees broken is: %s', (rule, spoil) => {
  const run = guardedRun();
  spoil(run);
  expect(check(run)[0]?.rule).toBe(rule);
});
