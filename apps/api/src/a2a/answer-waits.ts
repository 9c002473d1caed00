import { setTimeout as delay } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { IN_TROUBLE, isSettled, type Message, type Task } from '#protocol';
import { Prospects, ReadAnswers } from '../inbox/index.js';
import { HOLD_STATUSES, type TaskKey, type TaskPlace, type TaskShape, TasksService } from '../tasks/index.js';
import { type AddressCall, keyOf } from './address-call.js';
import { StreamPlaces } from './streams/stream-places.js';

const LONGEST_WAIT_SECONDS = 300;
/** How long a wait goes on without seeing the agent hold a lease. */
const PATIENCE_MS = 10_000;
const LOOK_EVERY_MS = 1000;

/** What a send says about waiting. */
export interface WaitWish {
  /** `wait` and `return` are the caller's word. Without one, only an agent that sets a time makes it wait. */
  asks: 'wait' | 'return' | undefined;
  attachesPush: boolean;
  shape: TaskShape;
}

const TAKEN_OVER = HOLD_STATUSES['taken-over'];

function whyUnanswered(status: Message | undefined): string {
  const [reason, text] = [status?.metadata?.reason, status?.parts[0]?.text];
  const hold = Object.values(HOLD_STATUSES).find((known) => known.reason === reason && known.text === text);
  if (hold === TAKEN_OVER) return 'A person has taken over, and has not answered yet.';
  return hold?.text ?? 'The agent has not answered yet.';
}

/** Most clients show a status message as the answer, so this one stands alone. `status` is the one that it replaces. */
export function keptMessage({ id, contextId }: TaskPlace, status?: Message): Message {
  const text = `${whyUnanswered(status)} Your message is kept, as task ${id}. Read that task later for the answer.`;
  const message: Message = { messageId: `kept-${id}`, taskId: id, contextId, role: 'ROLE_AGENT', parts: [{ text }] };
  return { ...message, metadata: status?.metadata };
}

function withKeptMessage(task: Task): Task {
  const { state, message } = task.status;
  if (isSettled(state) || message?.metadata?.reason === IN_TROUBLE) return task;
  return { ...task, status: { ...task.status, message: keptMessage(task, message) } };
}

/** Holds a send open for its answer. */
@Injectable()
export class AnswerWaits {
  private readonly places = new StreamPlaces();

  constructor(
    private readonly tasks: TasksService,
    private readonly prospects: Prospects,
    private readonly readAnswers: ReadAnswers,
  ) {}

  /** The task to answer the send with, or undefined if the send does not wait. It never rejects. */
  after(call: AddressCall, sent: Task, wish: WaitWish): Promise<Task> | undefined {
    const seconds = call.agent.answerWaitSeconds;
    if (wish.asks === 'return' || (wish.asks === undefined && !seconds)) return undefined;
    const waiting = seconds === null ? this.whileLikely(call, sent, wish) : this.forSeconds(call, sent, wish, seconds);
    // The message is stored, so whatever goes wrong now, its sender must still learn the task's ID.
    return waiting.catch(() => withKeptMessage(sent));
  }

  private async forSeconds(call: AddressCall, sent: Task, { shape }: WaitWish, seconds: number): Promise<Task> {
    return withKeptMessage(seconds === 0 ? sent : await this.settled(call, sent, shape, seconds, call.abort()));
  }

  private async whileLikely(call: AddressCall, sent: Task, { shape, attachesPush }: WaitWish): Promise<Task> {
    const [callOver, over] = [call.abort(), new AbortController()];
    if (attachesPush || callOver.aborted) return withKeptMessage(sent);
    const giveBack = this.places.take(call.caller?.id, call.network());
    const end = () => over.abort('over');
    callOver.addEventListener('abort', end);
    this.untilUnlikely(keyOf(call, sent.id), over.signal).then(end, end);
    try {
      return withKeptMessage(await this.settled(call, sent, shape, LONGEST_WAIT_SECONDS, over.signal));
    } finally {
      end();
      giveBack();
    }
  }

  /** Resolves once no answer is to be expected soon, and rejects when the wait is over. */
  private async untilUnlikely(task: TaskKey, over: AbortSignal): Promise<void> {
    let [since, wasBusy] = [Date.now(), false];
    for (;;) {
      const prospect = await this.prospects.of(task);
      if (prospect === 'busy') [since, wasBusy] = [Date.now(), true];
      // An agent that has just finished a long job may not have polled for a while.
      const isComing = prospect !== 'held' && (prospect !== 'away' || wasBusy);
      if (!isComing || Date.now() - since >= PATIENCE_MS) return;
      await delay(LOOK_EVERY_MS, undefined, { signal: over });
    }
  }

  private async settled(
    call: AddressCall,
    { id }: Task,
    shape: TaskShape,
    seconds: number,
    abort: AbortSignal,
  ): Promise<Task> {
    const waiter = { abort, credentialId: call.caller?.credentialId, confirmAccess: () => call.confirmAccess() };
    const latest = await this.tasks.whenSettled(keyOf(call, id), shape, seconds, waiter);
    return this.readAnswers.shown(call.caller, latest);
  }
}
