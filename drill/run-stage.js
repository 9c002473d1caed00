import { readFile } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { tally, times } from '../test/support/until.js';
import { drawTask, Errand } from './callers.js';
import { check } from './check.js';
import { dice } from './dice.js';
import { BREAK_OUTBOX, FAULTS } from './faults.js';

const ROUND_MS = 1500;
const MAX_UNFINISHED = 500;
/** Longer than the first three retries of a webhook together. */
export const PATIENCE_SECONDS = 240;

/** What a server rightly logs when the drill makes its writes fail. */
const FAILING_WRITE = /The embedded database stopped|File too large/;

const COUNTS = `SELECT
  (SELECT count(*) FROM inbox_items WHERE kind = 'message')::integer AS messages,
  (SELECT count(*) FROM inbox_items WHERE kind = 'message' AND trust = 'outside' AND agent_id = $1)::integer
    AS "limitedMessages",
  ((SELECT count(*) FROM tasks WHERE state ~ 'SUBMITTED|WORKING|INPUT')
    + (SELECT count(*) FROM inbox_items WHERE state NOT IN ('done', 'dead'))
    + (SELECT count(*) FROM deliveries WHERE status = 'pending' AND kind <> 'webhook'))::integer AS open`;

/** Waits until `count` is at most `goal`, or has stood still for the whole patience. */
export async function whileFalling(count, goal, patienceSeconds) {
  for (let least = Infinity, since = Date.now(); Date.now() - since < patienceSeconds * 1000; await delay(250)) {
    const now = await count();
    if (now <= goal) return true;
    if (now < least) [least, since] = [now, Date.now()];
  }
  return false;
}

/** Every kind of fault comes up once before any comes up again. */
function schedule(kinds, count, random) {
  const rounds = Array.from({ length: Math.ceil(count / kinds.length) }, () => random.shuffled(kinds));
  return rounds.flat().slice(0, count);
}

async function readAll(errands) {
  const tasks = new Map();
  const queue = errands.values();
  await times(32, async () => {
    for (const errand of queue) tasks.set(errand.taskId, await errand.read());
  });
  return tasks;
}

async function noteLoggedErrors(stage) {
  const lines = stage.servers.flatMap(({ subject }) => subject.output.split('\n'));
  if (stage.postgres) lines.push(...(await readFile(stage.postgres.log, 'utf8')).split('\n'));
  for (const line of lines) {
    const isError = line.includes('"level":"error"') && !FAILING_WRITE.test(line);
    if (isError || line.includes('deadlock detected')) stage.note({ event: 'broke', what: line.slice(0, 1000) });
  }
}

/** Sends the messages in rounds, with one fault in the middle of each, lets things settle, and checks the ledger. */
export async function runStage(stage, plan, say) {
  const { setUp, seed, messages, faults, breakOutbox, patience = PATIENCE_SECONDS } = plan;
  // About two thirds of the outside messages that the limited agent will get.
  const hourlyLimit = Math.ceil(messages * 0.04);
  await stage.open(setUp, hourlyLimit);
  if (breakOutbox) await stage.sql(BREAK_OUTBOX);

  const [traffic, fate] = [dice(seed, setUp, 'traffic'), dice(seed, setUp, 'faults')];
  const struck = schedule(Object.keys(FAULTS[setUp]), faults, fate);
  const errands = [];
  let [drawn, unfinished] = [0, 0];
  async function send() {
    const task = drawTask(traffic, `m${drawn++}`);
    await delay(traffic.between(0, ROUND_MS));
    await run(task);
  }
  const sendTo = (agent) => run({ key: `m${drawn++}`, caller: 'member', agent, plan: 'answer' });
  async function run(task) {
    const errand = new Errand(stage, task);
    await errand.send();
    if (!errand.taskId) return;
    errands.push(errand);
    unfinished++;
    errand.follow().then(() => unfinished--, stage.line.unlessClosing);
  }

  const rounds = faults > 0 ? struck : [undefined];
  for (const [round, fault] of rounds.entries()) {
    // So that there is traffic under way when the fault strikes.
    await Promise.any(stage.apis.map((api) => api.ready()));
    const due = Math.ceil((messages * (round + 1)) / rounds.length) - errands.length;
    const strike =
      fault && delay(fate.between(0.3, 1) * ROUND_MS).then(() => FAULTS[setUp][fault](stage, fate, sendTo));
    await Promise.all([times(due, send), strike]);
    say(`${round + 1}/${rounds.length} ${fault ?? 'no fault'}: ${errands.length} tasks, ${unfinished} unfinished`);
    if (!(await whileFalling(() => unfinished, MAX_UNFINISHED, patience))) break;
  }
  await stage.ready();
  while (errands.length < messages && unfinished <= MAX_UNFINISHED) await times(messages - errands.length, send);

  const stored = async () => (await stage.sql(COUNTS, [stage.parties.limited.id]))[0];
  await whileFalling(async () => unfinished + (await stored()).open, 0, patience);
  await noteLoggedErrors(stage);
  const tasks = await readAll(errands);
  const ledger = await stage.ledger();
  return {
    faults: tally(struck),
    events: tally(ledger.map(({ event }) => event)),
    endings: tally([...tasks.values()].map((task) => task?.status.state.replace('TASK_STATE_', '').toLowerCase())),
    failedPlans: tally(
      errands.filter(({ taskId }) => tasks.get(taskId)?.status.state === 'TASK_STATE_FAILED').map(({ plan }) => plan),
    ),
    ignored: errands.filter(({ plan }) => plan === 'ignore').length,
    broken: check({ ledger, tasks, stored: await stored(), hourlyLimit }),
  };
}
