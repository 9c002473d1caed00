import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { NIL_ID } from '#database';
import { Upkeep } from '../../../common/index.js';
import { keysOf } from '../index-keys.js';
import { TaskTextsRepository, withinBytes } from '../task-texts.repository.js';
import { IndexPace, type StepEnd } from './index-pace.js';
import { type DueTask, IndexRepository } from './index.repository.js';

/** Small, because the embedded database does nothing else while it writes a batch. */
const BATCH_TASKS = 100;
const BATCH_BYTES = 256 * 1024;
/** Of one agent, before the others have their turn. */
const TURN_TASKS = 2000;
const AGENTS_AT_ONCE = 100;
const CHECKED_AT_ONCE = 500;

const firstBatch = <Task extends DueTask>(tasks: Task[]) => withinBytes(tasks.slice(0, BATCH_TASKS), BATCH_BYTES);

/** Keeps the search index up to date. Nothing waits for it: a search reads whatever it has not come to. */
@Injectable()
export class Indexer implements OnModuleInit {
  /** A random start, so that a server that restarts often still checks every task. */
  private checkedUntil: string = randomUUID();

  constructor(
    private readonly index: IndexRepository,
    private readonly texts: TaskTextsRepository,
    private readonly pace: IndexPace,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    let pass = this.pass();
    const step = async () => {
      const { done, value } = await pass.next();
      // One that has failed is over too.
      if (done) pass = this.pass();
      return value ?? 'more';
    };
    this.upkeep.add({ name: 'index tasks', everyMs: 250, run: () => this.pace.take(step) });
    this.upkeep.add({ name: 'check the search index', everyMs: 30_000, run: () => this.checkSome() });
  }

  /** Gives each agent a turn, one batch a step. */
  private async *pass(): AsyncGenerator<StepEnd, StepEnd | undefined> {
    const settled = await this.index.settledUntil();
    let end: StepEnd = 'caught-up';
    for (let after = NIL_ID; ;) {
      const agents = await this.index.agentsAfter(after, settled, AGENTS_AT_ONCE);
      for (const agent of agents.filter(({ isBehind }) => isBehind)) {
        const due = await this.index.due(agent.id, settled, TURN_TASKS);
        if (due.length === TURN_TASKS) end = 'more';
        while (due.length > 0) {
          const batch = due.splice(0, firstBatch(due).length);
          const lastOfEachCaller = new Map(batch.map((task) => [task.callerId, task]));
          yield (await this.write(batch, [...lastOfEachCaller.values()])) ? 'contended' : 'more';
        }
      }
      const last = agents[AGENTS_AT_ONCE - 1];
      if (!last) return end;
      after = last.id;
      yield 'looking';
    }
  }

  /** Goes round all tasks slowly, for a change that is dated before its caller's progress: a clock can be set back. */
  private async checkSome(): Promise<boolean> {
    const from = this.checkedUntil;
    const tasks = await this.index.tasksAfter(from, CHECKED_AT_ONCE);
    const missed = tasks.filter(({ isMissed }) => isMissed);
    const batch = firstBatch(missed);
    if (batch.length > 0) await this.write(batch, []);
    const last = batch.length < missed.length ? batch.at(-1) : tasks[CHECKED_AT_ONCE - 1];
    this.checkedUntil = last?.id ?? NIL_ID;
    return last === undefined && from !== NIL_ID;
  }

  private async write(tasks: DueTask[], reached: DueTask[]): Promise<boolean> {
    const entries = (await this.texts.withText(tasks)).map((task) => {
      const { id, agentId, lastSeq, createdAt, statusAt } = task;
      return { id, agentId, lastSeq, createdAt, statusAt, keys: keysOf(task) };
    });
    return this.index.write(entries, reached);
  }
}
