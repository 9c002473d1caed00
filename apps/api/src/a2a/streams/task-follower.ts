import { setTimeout as delay } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { type SignalName, Signals, Watch } from '#database';
import { isSettled, type TaskState, type TaskUpdate } from '#protocol';
import { type Agent, AgentDirectory, mayWrite } from '../../agents/index.js';
import { toDomainError } from '../../common/index.js';
import { ReadAnswers, writeNotAllowed } from '../../inbox/index.js';
import {
  type TaskKey,
  taskNotFound,
  type TaskPlace,
  TasksService,
  unsupportedOperation,
  updatesOf,
} from '../../tasks/index.js';
import type { AddressCall } from '../address-call.js';
import type { StreamedAnswer } from './streamed-answer.js';

/** Signals are not lost, since a new listener raises them all. This only bounds the harm if one ever were. */
const RECHECK_MS = 600_000;
const RETRY_MS = 500;

export interface Following {
  call: AddressCall;
  abort: AbortSignal;
  task: TaskKey & TaskPlace;
  /** The last event that the reader has. */
  seq: number;
  answer: StreamedAnswer;
  endsAt(state: TaskState): boolean;
  /** Whether the reader has the state at which its stream ends. */
  isOver: boolean;
}

/** A reader's place in the log. */
interface Reading extends Following {
  watch: Watch;
  /** Whether the log may hold events that the reader lacks. */
  isBehind: boolean;
}

export function assertStreams(agent: Agent): void {
  if (!agent.streaming) throw unsupportedOperation('This agent does not stream.');
}

/** Reads a task's log for a stream. While nothing happens it waits for a signal, and asks the database nothing. */
@Injectable()
export class TaskFollower {
  constructor(
    private readonly tasks: TasksService,
    private readonly agents: AgentDirectory,
    private readonly readAnswers: ReadAnswers,
    private readonly signals: Signals,
  ) {}

  /** Not a generator, whose variables would hold the last batch for as long as the stream idles. */
  updates(following: Following): AsyncIterable<TaskUpdate[]> {
    const { call, abort, task } = following;
    const names: SignalName[] = [`task:${task.id}`, `access:${task.agentId}`];
    if (call.caller) names.push(`access:${call.caller.credentialId}`);
    const watch = new Watch(this.signals, names, abort);
    if (abort.aborted) watch.close();
    else abort.addEventListener('abort', () => watch.close());
    // It starts behind: whatever was committed since the snapshot raised its signal before anyone watched.
    const reading = { ...following, watch, isBehind: true };
    return { [Symbol.asyncIterator]: () => ({ next: () => this.next(reading) }) };
  }

  private async next(reading: Reading): Promise<IteratorResult<TaskUpdate[], undefined>> {
    const { abort, task, watch } = reading;
    const goesOn = () => !reading.isOver && !abort.aborted;
    while (goesOn()) {
      if (!reading.isBehind) {
        const raised = await watch.next(RECHECK_MS * (1 + Math.random()));
        reading.isBehind = raised.length === 0 || raised.includes(`task:${task.id}`);
      }
      const value = goesOn() ? await this.advance(reading) : [];
      if (value.length > 0) return { value };
    }
    return { done: true, value: undefined };
  }

  /** Checks that the reader may go on, and reads one batch. A stream outlasts a database that is away or busy. */
  private async advance(reading: Reading): Promise<TaskUpdate[]> {
    const { call, task } = reading;
    try {
      await call.confirmAccess();
      const agent = await this.agents.byId(task.agentId);
      if (agent) {
        if (!mayWrite(agent, call.caller)) throw writeNotAllowed();
        assertStreams(agent);
      }
      // A deleted agent's stream reads on, to tell that its task failed.
      return reading.isBehind || !agent ? await this.readBatch(reading) : [];
    } catch (error) {
      if (toDomainError(error).kind !== 'unavailable') throw error;
      await delay(RETRY_MS * (1 + 3 * Math.random()), undefined, { ref: false });
      reading.isBehind = true;
      return [];
    }
  }

  private async readBatch(reading: Reading): Promise<TaskUpdate[]> {
    const { id, agentId, callerId } = reading.task;
    const batch = await this.tasks.eventsAfter({ id, agentId, callerId }, reading.seq);
    if (!batch) throw taskNotFound();
    const last = batch.events.findIndex(({ state }) => state !== null && reading.endsAt(state));
    const events = last === -1 ? batch.events : batch.events.slice(0, last + 1);
    const settling = events.findLast(({ state }) => state !== null && isSettled(state));
    if (settling?.state) await this.readAnswers.note(reading.call.caller, id, settling.state, settling.seq);
    reading.isOver = last !== -1;
    reading.seq = events.at(-1)?.seq ?? batch.lastSeq;
    reading.isBehind = reading.seq < batch.lastSeq;
    return events.flatMap((event) => {
      const artifacts = event.artifacts?.map((change) => reading.answer.toSend(change)) ?? null;
      return updatesOf(reading.task, { ...event, artifacts });
    });
  }
}
