import fc from 'fast-check';
import { ok, until, useSharedServer } from '../support/index.js';
import { MAX_ATTEMPTS, TaskModel } from './task-model.js';

const server = useSharedServer();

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
  approve: 5,
  askPerson: 2,
  switchMessages: 1,
  switchAnswers: 1,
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
  'takeOver personAsks send lease handBack lease reply',
  'takeOver personAsks handBack send lease reply',
  'lease askPerson sameAgain send handBack sameAgain lease reply lease ack',
  'switchMessages send approve lease send reply personAsks send approve lease ack',
  'switchMessages takeOver handBack lease switchMessages approve lease reply',
  'switchAnswers lease reply sameAgain handBack lease reply send switchAnswers approve sameAgain lease ack',
  'lease switchMessages send release lease release switchMessages resend',
].map((run) => run.split(' ').map((move) => ({ move, age: 0, state: 'completed', flag: false })));

const NEEDS_LEASE = /^(reply|ack|askPerson|sameAgain|progress|release|lapse|resend|dismiss)$/;

const outcomeOf = ({ body: { error } = {} }) => error?.data?.[0].reason ?? error?.code ?? 'ok';
const textsOf = (items, kind) => items.filter((item) => item.kind === kind).map(({ text }) => text);

const scopes = ({ approvesMessages, approvesAnswers }) => ({
  approveMessages: approvesMessages ? 'all' : 'none',
  approveAnswers: approvesAnswers ? 'all' : 'none',
});
/** Each text is its move's own, so none of these can be in what is shown by chance. */
const leaks = (shown, texts) => texts.filter((text) => JSON.stringify(shown).includes(JSON.stringify(text)));

/** Plays each move on the server and on the model, and compares them after each. Notes in `reached` what came up. */
async function play(callerKind, settings, steps, reached) {
  const [agent, caller] = await Promise.all([
    server.agent({ maxAttempts: MAX_ATTEMPTS, ...scopes(settings) }),
    server[callerKind](),
  ]);
  const model = Object.assign(new TaskModel(), settings);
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
      expect(items.map(({ text, attempt, person }) => ({ text, attempt, person }))).toEqual(expected ? [expected] : []);
      expect(leaks(items, model.unapproved)).toEqual([]);
      if (expected?.person) reached.add('lease with a decision');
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
    askPerson({ lease, text }) {
      again = () => agree('askPerson', agent.act('ask-person', lease.item, { text }), model.askPerson(lease, text));
      return again();
    },
    sameAgain: () => again(),
    progress: ({ lease, flag, text }) =>
      agree('progress', agent.act('progress', lease.item, flag ? { text } : {}), model.progress(lease, flag && text)),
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
    async handBack({ text: note, flag: approved }) {
      const [from, outcome] = [model.heldFor ?? 'nothing', model.handBack({ note, approved })];
      await agree('handBack', asPerson('POST', `/tasks/${id}/hand-back`, { note, approved }), outcome);
      if (outcome === 'ok') reached.add(`handBack with ${from} held`);
    },
    async approve({ text, flag }) {
      const [what, edit] = [model.heldFor, flag && model.heldAnswer ? text : undefined];
      const outcome = model.approve(edit);
      await agree('approve', asPerson('POST', `/tasks/${id}/approve`, { text: edit }), outcome);
      if (outcome === 'ok') reached.add(edit ? 'edit' : what);
    },
    switchMessages() {
      model.switchMessages();
      if (model.approvesMessages) resent.splice(1);
      return agent.set(scopes(model));
    },
    switchAnswers() {
      model.approvesAnswers = !model.approvesAnswers;
      return agent.set(scopes(model));
    },
    personAsks: (given) => moves.personReplies({ ...given, state: 'input-required' }),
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
      if (model.approvesMessages) await ok(asPerson('POST', `/tasks/${taskId}/approve`));
      // Leased at once, so that the new task stays out of the old one's way.
      const items = await agent.lease({ kinds: ['message'] });
      expect(items).toMatchObject([{ taskId, contextId, text, attempt: 1, from: { kind: callerKind } }]);
      // Nothing there is approved after this, so the first message that needs it hides the rest.
      const held = model.behindDead.findIndex((later) => model.approvesMessages || model.unapproved.includes(later));
      resent.push(text, ...(held < 0 ? model.behindDead : model.behindDead.slice(0, held)));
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
    expect(leaks(task, model.unsaid)).toEqual([]);
    if (model.unapproved.length > 0) expect(leaks(await agent.look(), model.unapproved)).toEqual([]);
    if (!model.finished && (model.heldFor || model.takenOver)) {
      const { held, withPerson } = await ok(asPerson('GET', `/tasks/${id}`));
      expect({ heldFor: held?.reason, withPerson }).toEqual({ heldFor: model.heldFor, withPerson: model.takenOver });
    }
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
    messages: [...model.shownToAgent, ...resent],
    notices: model.notices,
    answers: [],
    dead: model.dead ? [model.dead] : [],
  });
  if (callerKind !== 'agent') return;
  await until(async () => (await caller.look()).length >= model.told.length);
  const answers = await caller.look();
  expect([answers.map(({ state }) => state), leaks(answers, model.unsaid)]).toEqual([model.told, []]);
}

test('a task follows the model through any order of moves, whoever calls', async () => {
  const reached = new Set();
  const run = fc.asyncProperty(
    fc.constantFrom('member', 'agent'),
    fc.constantFrom({}, {}, {}, { approvesMessages: true }, { approvesAnswers: true }, { approvesAnswers: true }),
    fc.array(step, { minLength: 25, maxLength: 25 }),
    (callerKind, settings, steps) => play(callerKind, settings, steps, reached),
  );
  const examples = RARE_RUNS.map((steps) => ['agent', {}, steps]);
  await fc.assert(run, { seed: 1, examples, numRuns: 100 + examples.length, unbiased: true, endOnFailure: true });

  const states = ['SUBMITTED', 'WORKING', 'INPUT_REQUIRED', 'COMPLETED', 'FAILED', 'REJECTED', 'CANCELED'];
  const refusals = ['reply LEASE_LOST', 'reply TASK_FINISHED', 'reply AGENT_PAUSED', 'send UNSUPPORTED_OPERATION'];
  const personsMoves = Object.entries({
    takeOver: ['ok', 'TASK_FINISHED'],
    handBack: [
      'NOT_TAKEN_OVER',
      ...['taken-over', 'reply', 'question', 'approve-answer', 'nothing'].map((what) => `with ${what} held`),
    ],
    approve: ['NOTHING_TO_APPROVE', 'TASK_FINISHED'],
    personReplies: [
      ...['completed', 'input-required', 'failed', 'rejected', 'TASK_FINISHED', 'UNSEEN_MESSAGE'],
      ...['SUBMITTED', 'INPUT_REQUIRED', 'leased', 'taken over'].map((from) => `when ${from}`),
    ],
    resend: ['ok', 'AGENT_PAUSED', 'NOT_FOUND'],
    dismiss: ['ok', 'NOT_FOUND'],
  }).flatMap(([move, outcomes]) => outcomes.map((outcome) => `${move} ${outcome}`));
  const approvals = ['approve-message', 'approve-answer', 'edit', 'askPerson LEASE_LOST', 'lease with a decision'];
  const wanted = [...states, ...approvals, ...refusals, 'repeat ok', 'lapse to FAILED', ...personsMoves];
  expect(wanted.filter((one) => !reached.has(one))).toEqual([]);
}, 300_000);
