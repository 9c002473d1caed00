import { Injectable } from '@nestjs/common';
import { Database, Grouper, onlyRow } from '#database';
import { LIMITS, type Sender, type TaskState, type Trust } from '#protocol';
import type { TimedPlace } from '../http/index.js';
import type { StoredTask } from './fold-task.js';

const READ_TASKS = { name: 'read-tasks', text: 'SELECT n, task FROM read_tasks($1, $2)' };
/** A larger task is read alone: a full group of the largest would take half a gigabyte. */
const GROUPED_TASK_BYTES = 256 * 1024;

/** Every read names who asks. `callerId` is null for the anonymous caller, whose tasks anybody reads by ID. */
export interface TaskKey {
  id: string;
  agentId: string;
  callerId: string | null;
}

/** Who a task is between. `handle` is its agent's. */
export interface TaskParties extends TaskKey {
  contextId: string;
  handle: string;
  sender: Sender;
  /** The mark on its latest message. */
  trust: Trust;
}

export interface TaskRead extends TaskKey {
  history: boolean;
  artifacts: boolean;
  forAgent?: boolean;
}

export interface TaskFilter {
  agentId: string;
  callerId: string;
  contextId?: string;
  state?: TaskState;
  changedSince?: Date;
}

export interface ListedTask {
  id: string;
  statusAt: Date;
  bytes: number;
}

@Injectable()
export class TasksRepository {
  private readonly reads = new Grouper((wanted: TaskRead[]) => this.readMany(wanted, GROUPED_TASK_BYTES));
  private readonly largeReads = new Grouper((wanted: TaskRead[]) => this.readMany(wanted), 1);

  constructor(private readonly database: Database) {}

  async read(wanted: TaskRead): Promise<StoredTask | undefined> {
    const task = await this.reads.run(wanted.agentId, wanted);
    return task === null ? ((await this.largeReads.run(wanted.id, wanted)) ?? undefined) : task;
  }

  /** Undefined where there is no such task, and null where it is over `maxBytes`. */
  async readMany(wanted: TaskRead[], maxBytes?: number): Promise<(StoredTask | null | undefined)[]> {
    const rows = await this.database.query<{ n: number; task: StoredTask | null }>(READ_TASKS, [
      JSON.stringify(wanted.map((read, n) => ({ n, ...read }))),
      maxBytes,
    ]);
    const tasks = new Array<StoredTask | null | undefined>(wanted.length).fill(undefined);
    for (const { n, task } of rows) tasks[n] = task;
    return tasks;
  }

  /** `total` counts all that match, whatever the page, up to `LIMITS.countedTasks`. */
  async latestFirst(
    { agentId, callerId, contextId, state, changedSince }: TaskFilter,
    before: TimedPlace | undefined,
    limit: number,
  ): Promise<{ rows: ListedTask[]; total: number }> {
    const { page, total } = onlyRow(
      await this.database.query<{ page: (Omit<ListedTask, 'statusAt'> & { statusAt: string })[]; total: number }>(
        'SELECT page, total FROM list_tasks($1, $2, $3, $4, $5, $6, $7, $8, $9)',
        [agentId, callerId, contextId, state, changedSince, before?.at, before?.id, limit, LIMITS.countedTasks],
      ),
    );
    return { rows: page.map((task) => ({ ...task, statusAt: new Date(task.statusAt) })), total };
  }

  parties(taskIds: string[]): Promise<TaskParties[]> {
    return this.database.query(
      `SELECT t.id, t.agent_id AS "agentId", t.caller_id AS "callerId", t.context_id AS "contextId", a.handle,
         t.sender, CASE WHEN went_abroad(t.id) THEN 'outside' ELSE trust_mark(t.trust, t.relayed_from_seq) END AS trust
       FROM tasks t JOIN agents a ON a.id = t.agent_id WHERE t.id = ANY ($1)`,
      [taskIds],
    );
  }
}
