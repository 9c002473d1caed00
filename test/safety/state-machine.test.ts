import fc from 'fast-check';
import { ok, until, useServer } from '../support/index.js';
import { MAX_ATTEMPTS, TaskModel } from './task-model.js';

const server = useServer();

const WEIGHTS = {
  lease: 8,
  send: 5,
  reply: 6,
  sameAgain: 2,
  progress: 2,
  ack: 2,
  release: 3,
  lapse: 2,
  cancel: 1,
  pause: 1,
  takeOver: 2,
  handBack: 2,
  personReplies: 2,
  resend: 1,
  dismiss: 1,
};
const step = fc.record({
  move: fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([move, weight]) => Array(weight).fill(move))),
  /** How many leases back the agent reaches. */
  age: fc.constantFrom(0, 0, 0, 0, 1, 2),
  state: fc.constantFrom(
    'completed',
    'completed',
    'input-required',
    'input-required',
    'input-required',
    'failed',
    'rejected',
  ),
  flag: fc.boolean(),
});

/** Runs that chance seldom finds, as the names of their moves. */
const RARE_RUNS = [
  'lease release lease release pause resend pause resend resend',
  'lease lapse lease lapse dismiss resend',
  'lease pause reply ack progress pause reply',
  'lease takeOver reply send pause handBack takeOver pause handBack lease reply',
].map((run) => run.split(' ').map((move) => ({ move, age: 0, state: 'completed', flag: false })));

const NEEDS_LEASE = /^(reply|ack|sameAgain|progress|release|lapse|resend|dismiss)$/;

const outcomeOf = ({ body: { error } = {} }) => error?.data?.[0].reason ?? error?.code ?? 'ok';
const textsOf = (items, kind) => items.filter((item) => item.kind === kind).map(({ text }) => text);

/** Plays each move on the server and on the model, and compares them after each. Notes in `reached` what came up. */
async function play(callerKind, steps, reached) {
  const [agent, caller] = await Promise.all([server.agent({ maxAttempts: MAX_ATTEMPTS }), server[callerKind]()]);
  const model = new TaskModel();
  const { id, contextId } = await agent.send(caller, 'first', { messageId: 'first' });
  model.send('first');
  const leases = [];
  const resent = [];
  const asPerson = (method, path, body?) => server.admin(method, `/agents/${agent.handle}${path}`, body);
  let again = () => undefined;

  async function agree(move, calling, expected) {
    expect([move, outcomeOf(await calling)]).toEqual([move, expected]);
    reached.add(`${move} ${expected}`);
  }

  const moves = {
    async send({ text }) {
      const send = () => agent.trySend(caller, text, { taskId: id, messageId: text });
      const outcome = model.send(text);
      await agree('send', send(), outcome);
      if (outcome === 'ok') again = () => agree('repeat', send(), 'ok');
    },
    async lease() {
      const [items, expected] = [await agent.lease({ max: 5, kinds: ['message'] }), model.lease()];
      expect(items.map(({ text, attempt }) => ({ text, attempt }))).toEqual(expected ? [expected] : []);
      if (expected) leases.unshift(Object.assign(expected, { item: items[0] }));
    },
    reply({ lease, state, text }) {
      again = () => agree('reply', agent.act('reply', lease.item, { state, text }), model.reply(lease, state, text));
      return again();
    },
    ack({ lease }) {
      again = () => agree('ack', agent.act('ack', lease.item), model.ack(lease));
      return again();
    },
    sameAgain: () => again(),
    progress: ({ lease, flag, text }) =>
      agree('progress', agent.act('progress', lease.item, flag ? { text } : {}), model.progress(lease, flag)),
    release: ({ lease, flag }) =>
      agree(
        'release',
        agent.act('release', lease.item, { unstarted: flag, delaySeconds: 0 }),
        model.release(lease, flag),
      ),
    async lapse() {
      if (!model.leased || model.paused) return;
      const item = [model.holder.item.id];
      await server.sql(`UPDATE inbox_items SET due_at = '2000-01-01' WHERE id = $1`, item);
      await until(
        async () => (await server.sql(`SELECT FROM inbox_items WHERE id = $1 AND state <> 'leased'`, item)).length,
      );
      model.lapse();
      reached.add(`lapse to ${model.state}`);
    },
    cancel: () => agree('cancel', agent.rpc(caller, 'CancelTask', { id }), model.cancel()),
    pause: () => agent.set({ paused: (model.paused = !model.paused) }),
    takeOver: () => agree('takeOver', asPerson('POST', `/tasks/${id}/take-over`), model.takeOver()),
    handBack: () => agree('handBack', asPerson('POST', `/tasks/${id}/hand-back`), model.handBack()),
    async personReplies({ state, text, age }) {
      const unread = age === 2;
      const from = model.takenOver ? 'taken over' : model.leased ? 'leased' : model.state;
      const outcome = model.personReplies(state, text, unread);
      const body = { state, text, seenSeq: unread ? 0 : undefined };
      await agree('personReplies', asPerson('POST', `/tasks/${id}/reply`, body), outcome);
      if (outcome === 'ok') reached.add(`personReplies ${state}`).add(`personReplies when ${from}`);
    },
    async resend() {
      const [text, outcome] = [model.dead, model.resend()];
      const calling = asPerson('POST', `/dead-items/${leases[0].item.id}/resend`);
      await agree('resend', calling, outcome);
      if (outcome !== 'ok') return;
      const { taskId } = (await calling).body;
      expect(taskId).not.toBe(id);
      // Leased at once, so that the new task stays out of the old one's way.
      const items = await agent.lease({ kinds: ['message'] });
      expect(items).toMatchObject([{ taskId, contextId, text, attempt: 1, from: { kind: callerKind } }]);
      resent.push(text, ...model.behindDead);
    },
    dismiss: () => agree('dismiss', asPerson('DELETE', `/dead-items/${leases[0].item.id}`), model.dismiss()),
  };

  let movesAfterEnd = 0;
  for (const [index, { move, ...given }] of steps.entries()) {
    const lease = leases[Math.min(given.age, leases.length - 1)];
    await moves[lease || !NEEDS_LEASE.test(move) ? move : 'lease']({ ...given, lease, text: `text ${index}` });
    // A calling agent's task finishes only once the answer has reached its inbox.
    const task = await (model.finished ? agent.taskIn(caller, { id }, model.state) : agent.task(caller, { id }));
    expect({
      state: task.status.state,
      history: task.history.map(({ parts }) => parts[0].text),
      answer: task.artifacts?.[0].parts[0].text,
    }).toEqual({ state: `TASK_STATE_${model.state}`, history: model.history, answer: model.answer });
    reached.add(model.state);
    if (model.finished && !model.dead && ++movesAfterEnd > 3) break;
    // Or most of a run would be spent paused.
    if (model.paused && move !== 'pause' && given.flag) await moves.pause();
  }

  const [inbox, dead] = [await agent.look(), (await ok(asPerson('GET', '/dead-items'))).items];
  expect({
    messages: textsOf(inbox, 'message'),
    notices: textsOf(inbox, 'canceled'),
    answers: textsOf(inbox, 'answer'),
    dead: dead.map(({ preview }) => preview),
  }).toEqual({
    // The agent does not see the message that a person holds.
    messages: [...model.waiting.slice(model.takenOver ? 1 : 0), ...resent],
    notices: model.notices,
    answers: [],
    dead: model.dead ? [model.dead] : [],
  });
  if (callerKind !== 'agent') return;
  await until(async () => (await caller.look()).length >= model.told.length);
  expect((await caller.look()).map(({ state }) => state)).toEqual(model.told);
}

test('a task follows the model through any order of moves, whoever calls', async () => {
  const reached = new Set();
  const run = fc.asyncProperty(
    fc.constantFrom('member', 'agent'),
    fc.array(step, { minLength: 25, maxLength: 25 }),
    (callerKind, steps) => play(callerKind, steps, reached),
  );
  const examples = RARE_RUNS.map((steps) => ['agent', steps]);
  await fc.assert(run, { seed: 1, examples, numRuns: 60 + examples.length, unbiased: true, endOnFailure: true });

  const states = ['SUBMITTED', 'WORKING', 'INPUT_REQUIRED', 'COMPLETED', 'FAILED', 'REJECTED', 'CANCELED'];
  const refusals = ['reply LEASE_LOST', 'reply TASK_FINISHED', 'reply AGENT_PAUSED', 'send UNSUPPORTED_OPERATION'];
  const personsMoves = Object.entries({
    takeOver: ['ok', 'NOTHING_WAITING', 'TASK_FINISHED'],
    handBack: ['ok', 'NOT_TAKEN_OVER'],
    personReplies: [
      ...['completed', 'input-required', 'failed', 'rejected', 'TASK_FINISHED', 'UNSEEN_MESSAGE'],
      ...['SUBMITTED', 'INPUT_REQUIRED', 'leased', 'taken over'].map((from) => `when ${from}`),
    ],
    resend: ['ok', 'AGENT_PAUSED', 'NOT_FOUND'],
    dismiss: ['ok', 'NOT_FOUND'],
  }).flatMap(([move, outcomes]) => outcomes.map((outcome) => `${move} ${outcome}`));
  const wanted = [...states, ...refusals, 'repeat ok', 'lapse to FAILED', ...personsMoves];
  expect(wanted.filter((one) => !reached.has(one))).toEqual([]);
}, 300_000);
