import { Injectable } from '@nestjs/common';
import { Database, Grouper } from '#database';
import type { Sender, TaskState, Trust } from '#protocol';
import type { StoredTask } from './fold-task.js';

const READ_TASKS = { name: 'read-tasks', text: 'SELECT n, task FROM read_tasks($1, $2)' };
/** A larger task is read alone: a full group of the largest would take half a gigabyte. */
const GROUPED_TASK_BYTES = 256 * 1024;

const CALLERS_TASKS = `FROM tasks WHERE agent_id = $1 AND caller_id = $2
  AND ($3::text IS NULL OR context_id = $3) AND ($4::text IS NULL OR state || '' = $4)
  AND ($5::timestamptz IS NULL OR status_at >= $5)`;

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

function filterValues(filter: TaskFilter): unknown[] {
  return [filter.agentId, filter.callerId, filter.contextId, filter.state, filter.changedSince];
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

  latestFirst(filter: TaskFilter, before: Omit<ListedTask, 'bytes'> | undefined, limit: number): Promise<ListedTask[]> {
    return this.database.query(
      `SELECT id, status_at AS "statusAt", bytes ${CALLERS_TASKS}
         AND ($6::timestamptz IS NULL OR (status_at, id) < ($6, $7::uuid))
       ORDER BY status_at DESC, id DESC LIMIT $8`,
      [...filterValues(filter), before?.statusAt, before?.id, limit],
    );
  }

  async count(filter: TaskFilter): Promise<number> {
    const [row] = await this.database.query<{ count: number }>(
      `SELECT count(*)::integer ${CALLERS_TASKS}`,
      filterValues(filter),
    );
    return row?.count ?? 0;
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
