import { readFile } from 'node:fs/promises';
import { tally, times } from '../test/support/until.js';
import { check } from './check.js';
import { dice } from './dice.js';
import { drawPlainTask, drawTask, hourlyLimitFor } from './draw.js';
import { Errand } from './errand.js';
import { FAULTS } from './faults.js';
import { runRounds } from './rounds.js';
import { SetUp } from './set-up.js';
import { OPEN_WORK } from './tasks.js';
import { countTraffic } from './traffic.js';

const UNLESS_CHOSEN = { caller: 'member', plan: 'answer', version: '1.0' };

/** What a server rightly logs when the drill makes its writes fail. */
const FAILING_WRITE = /The embedded database stopped|File too large/;

const COUNTS = `SELECT count(*)::integer AS messages, ${OPEN_WORK} AS open,
  count(*) FILTER (WHERE trust = 'outside' AND agent_id = $1)::integer AS "limitedMessages"
  FROM inbox_items WHERE kind = 'message'`;

/** Callers and faults at one set-up. `runRounds` says what its members are for. */
export class Stage extends SetUp {
  /** Without those that were refused, or got no answer. */
  started = 0;
  unfinished = 0;
  #drawn = 0;
  #errands = [];
  #plan;
  #hourlyLimit;
  #dice;

  /** `plan` has `setUp`, `seed`, `tasks`, `plainShare` and `faults`, and for the control `sabotage` and `patience`. */
  constructor(plan) {
    super();
    this.#plan = plan;
    this.#hourlyLimit = hourlyLimitFor(plan.tasks * (1 - plan.plainShare));
    this.#dice = dice(plan.seed, plan.setUp, 'traffic');
    this.faults = FAULTS[plan.setUp];
  }

  async open() {
    await super.open(this.#plan.setUp, this.#hourlyLimit);
    if (this.#plan.sabotage) await this.sql(this.#plan.sabotage);
  }

  async run(say) {
    const struck = await runRounds(this, this.#plan, dice(this.#plan.seed, this.#plan.setUp, 'faults'), say);
    await this.#noteLoggedErrors();
    const tasks = await this.#readAll();
    const ledger = await this.ledger();
    const [stored] = await this.sql(COUNTS, [this.parties.limited.id]);
    const { accepted = 0, refused = 0, unanswered = 0 } = tally(ledger.map(({ event }) => event));
    const failed = this.#errands.filter(({ taskId }) => tasks.get(taskId)?.status.state === 'TASK_STATE_FAILED');
    const plansOf = (errands) => tally(errands.map(({ drawn }) => drawn.plan));
    return {
      struck,
      accepted,
      failed: failed.length,
      traffic: countTraffic(ledger, struck),
      facts: {
        'Other messages': { refused, 'anonymous and without an answer': unanswered },
        Tasks: tally([...tasks.values()].map((task) => task?.status.state.replace('TASK_STATE_', '').toLowerCase())),
        'What agents meant to do': plansOf(this.#errands),
        'What they meant to do with those that failed': plansOf(failed),
      },
      broken: check({ ledger, tasks, stored, hourlyLimit: this.#hourlyLimit }),
    };
  }

  /** Without `chosen`, the task is drawn. */
  async start(chosen) {
    const drawn = chosen ? { ...UNLESS_CHOSEN, ...chosen } : this.#draw();
    const errand = new Errand(this, { ...drawn, key: `m${this.#drawn++}` });
    this.started++;
    this.unfinished++;
    const sent = errand.send();
    sent.then(() => this.#follow(errand)).catch(this.line.unlessClosing);
    if (!drawn.waits) await sent.catch(this.line.unlessClosing);
  }

  answering() {
    return Promise.any(this.apis.map((api) => api.ready()));
  }

  async openWork() {
    return (await this.sql(`SELECT ${OPEN_WORK} AS open`))[0].open;
  }

  #draw() {
    return this.#dice.chance(this.#plan.plainShare) ? drawPlainTask(this.#dice) : drawTask(this.#dice);
  }

  async #follow(errand) {
    if (errand.taskId) {
      this.#errands.push(errand);
      await errand.follow();
    } else this.started--;
    this.unfinished--;
  }

  async #readAll() {
    const tasks = new Map();
    const queue = this.#errands.values();
    await times(32, async () => {
      for (const errand of queue) tasks.set(errand.taskId, await errand.readStored());
    });
    return tasks;
  }

  async #noteLoggedErrors() {
    const lines = this.servers.flatMap(({ subject }) => subject.output.split('\n'));
    const all = this.postgres ? lines.concat((await readFile(this.postgres.log, 'utf8')).split('\n')) : lines;
    for (const line of all) {
      const isError = line.includes('"level":"error"') && !FAILING_WRITE.test(line);
      if (isError || line.includes('deadlock detected')) this.note({ event: 'broke', what: line.slice(0, 1000) });
    }
  }
}
