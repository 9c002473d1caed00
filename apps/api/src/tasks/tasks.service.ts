import { Injectable } from '@nestjs/common';
import { type SignalName, Signals, Watch } from '#database';
import { isId, isSettled, LIMITS, type Task, type TaskList } from '#protocol';
import { FileUrls } from '../files/index.js';
import { decodeTimedCursor, timedPosition, toPage, withinBudget } from '../http/index.js';
import { foldTask, type StoredTask, type TaskShape } from './fold-task.js';
import { taskNotFound } from './task-errors.js';
import { withFileUrls } from './task-event.js';
import { type EventBatch, TaskEventsRepository } from './task-events.repository.js';
import {
  type ListedTask,
  type TaskFilter,
  type TaskKey,
  type TaskParties,
  type TaskRead,
  TasksRepository,
} from './tasks.repository.js';

/** A wait reads again this often even without a signal, in case one was lost. */
const RECHECK_MS = 5000;
const STATUS_ONLY: TaskShape = { historyLength: 0, withoutArtifacts: true };

export interface TaskPaging {
  pageSize: number;
  pageToken?: string;
}

/** A task, and the last event that it reflects. */
export interface TaskSnapshot {
  task: Task;
  lastSeq: number;
}

/** Who waits for a task. */
export interface Waiter {
  abort: AbortSignal;
  /** Its token or session, if it has one. */
  credentialId: string | undefined;
  /** Throws if that no longer holds. */
  confirmAccess: () => Promise<unknown>;
  /** It has only just started the task, so there is nothing to read before the first signal. */
  hasJustSent?: boolean;
}

/** Field by field: on Node 20, adding fields after a spread costs a twentieth of a whole read. */
function readOf(
  { id, agentId, callerId }: TaskKey,
  { historyLength, withoutArtifacts, forAgent }: TaskShape,
): TaskRead {
  return { id, agentId, callerId, history: historyLength !== 0, artifacts: !withoutArtifacts, forAgent };
}

/** An answer is counted once, and shown up to three times: as the status, in the history and as an artifact. */
const likelyBytes = ({ bytes }: ListedTask) => bytes + 2 * Math.min(bytes, LIMITS.requestBytes);

/** A caller's reads of its own tasks. */
@Injectable()
export class TasksService {
  constructor(
    private readonly tasks: TasksRepository,
    private readonly events: TaskEventsRepository,
    private readonly fileUrls: FileUrls,
    private readonly signals: Signals,
  ) {}

  async get(key: TaskKey, shape: TaskShape = {}): Promise<Task> {
    return (await this.snapshot(key, shape)).task;
  }

  async snapshot(key: TaskKey, shape: TaskShape = {}): Promise<TaskSnapshot> {
    const stored = isId(key.id) ? await this.tasks.read(readOf(key, shape)) : undefined;
    if (!stored) throw taskNotFound();
    return { task: this.fold(stored, shape), lastSeq: stored.lastSeq };
  }

  /** For the server's own checks: it does not ask who wants to know. Tasks that do not exist are left out. */
  parties(taskIds: string[]): Promise<TaskParties[]> {
    return this.tasks.parties(taskIds.filter(isId));
  }

  /** One batch of the events that followed a snapshot, or undefined if the task is gone. */
  async eventsAfter(key: TaskKey, seq: number): Promise<EventBatch | undefined> {
    const batch = await this.events.after(key, seq);
    return batch && this.signed(key.id, batch);
  }

  /**
   * The task once it is finished or asks for input, or as it stands when the time is up or the wait is aborted. Throws
   * as soon as the waiter's access ends.
   */
  async whenSettled(key: TaskKey, shape: TaskShape, seconds: number, waiter: Waiter): Promise<TaskSnapshot> {
    const latest = await this.awaitSettled(key, shape, seconds, waiter);
    await waiter.confirmAccess();
    return latest;
  }

  private async awaitSettled(
    key: TaskKey,
    shape: TaskShape,
    seconds: number,
    { abort, credentialId, confirmAccess, hasJustSent }: Waiter,
  ): Promise<TaskSnapshot> {
    const access: SignalName[] = credentialId === undefined ? [] : [`access:${credentialId}`];
    const deadline = Date.now() + seconds * 1000;
    const watch = new Watch(this.signals, [`task:${key.id}`, ...access], abort);
    try {
      for (let wakes = 0; !abort.aborted && Date.now() < deadline; wakes++) {
        // Most tasks settle at their first change. One that keeps changing is not read whole each time.
        const whole = wakes === 1;
        const latest = wakes === 0 && hasJustSent ? undefined : await this.snapshot(key, whole ? shape : STATUS_ONLY);
        if (latest && isSettled(latest.task.status.state)) {
          if (whole) return latest;
          break;
        }
        await confirmAccess();
        await watch.next(Math.min(RECHECK_MS, deadline - Date.now()));
      }
    } finally {
      watch.close();
    }
    return this.snapshot(key, shape);
  }

  async list(filter: TaskFilter, { pageSize, pageToken }: TaskPaging, shape: TaskShape): Promise<TaskList> {
    const before = decodeTimedCursor(pageToken, 'pageToken');
    const { rows, total: totalSize } = await this.tasks.latestFirst(filter, before, pageSize + 1);
    const { agentId, callerId } = filter;
    const likely = withinBudget(rows.slice(0, pageSize), likelyBytes);
    const stored = await this.tasks.readMany(likely.map((row) => readOf({ id: row.id, agentId, callerId }, shape)));
    const shown = withinBudget(stored.map((task) => task && this.fold(task, shape)));
    const { nextCursor } = toPage(rows, shown.length, (row) => timedPosition(row.statusAt, row.id));
    return { tasks: shown.flatMap((task) => task ?? []), nextPageToken: nextCursor ?? '', pageSize, totalSize };
  }

  private fold(stored: StoredTask, shape: TaskShape): Task {
    return foldTask(this.signed(stored.id, stored), shape);
  }

  private signed<Read extends Pick<StoredTask, 'events'>>(taskId: string, read: Read): Read {
    const signer = this.fileUrls.signerFor(taskId);
    return { ...read, events: read.events.map((event) => withFileUrls(event, signer)) };
  }
}
