import { setTimeout as delay } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { IN_TROUBLE, isSettled, type Message, type Task } from '#protocol';
import { Prospects, ReadAnswers, type SentTask } from '../inbox/index.js';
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

interface Wait {
  call: AddressCall;
  key: TaskKey;
  shape: TaskShape;
  since: number;
  abort: AbortSignal;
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
  after(call: AddressCall, sent: SentTask, wish: WaitWish): Promise<Task> | undefined {
    const seconds = call.agent.answerWaitSeconds;
    if (wish.asks === 'return' || (wish.asks === undefined && !seconds)) return undefined;
    // The message is stored, so whatever goes wrong now, its sender must still learn the task's ID.
    return this.wait(call, sent, wish, seconds).then(withKeptMessage, () => withKeptMessage(sent.task));
  }

  /** Without `seconds`, it lasts while an answer is likely. */
  private async wait(call: AddressCall, sent: SentTask, wish: WaitWish, seconds: number | null): Promise<Task> {
    const abort = call.abort();
    if (seconds === 0 || (seconds === null && (wish.attachesPush || abort.aborted))) return sent.task;
    const giveBack = seconds === null ? this.places.take(call.caller?.id, call.network()) : undefined;
    const wait = { call, key: keyOf(call, sent.task.id), shape: wish.shape, since: Date.now(), abort };
    try {
      // Many answers come at once. For those, neither the task nor its prospects are read until it changes.
      if (sent.isNew && this.prospects.isAtHand(call.agent)) {
        const early = await this.settled(wait, LOOK_EVERY_MS / 1000, true);
        if (isSettled(early.status.state) || abort.aborted) return early;
      }
      return await (seconds === null ? this.whileLikely(wait) : this.settled(wait, seconds));
    } finally {
      giveBack?.();
    }
  }

  private async whileLikely(wait: Wait): Promise<Task> {
    const over = new AbortController();
    const end = () => over.abort('over');
    const untilOver = { ...wait, abort: over.signal };
    wait.abort.addEventListener('abort', end);
    this.untilUnlikely(untilOver).then(end, end);
    return this.settled(untilOver, LONGEST_WAIT_SECONDS).finally(end);
  }

  /** Resolves once no answer is to be expected soon, and rejects when the wait is over. */
  private async untilUnlikely({ key, since, abort }: Wait): Promise<void> {
    for (let busyAt: number | undefined; ;) {
      const prospect = await this.prospects.of(key);
      if (prospect === 'busy') busyAt = Date.now();
      // An agent that has just finished a long job may not have polled for a while.
      const isComing = prospect !== 'held' && (prospect !== 'away' || busyAt !== undefined);
      if (!isComing || Date.now() - (busyAt ?? since) >= PATIENCE_MS) return;
      await delay(LOOK_EVERY_MS, undefined, { signal: abort });
    }
  }

  /** `seconds` count from the start of the wait. */
  private async settled({ call, key, shape, since, abort }: Wait, seconds: number, hasJustSent = false): Promise<Task> {
    const confirmAccess = () => call.confirmAccess();
    const waiter = { abort, credentialId: call.caller?.credentialId, confirmAccess, hasJustSent };
    const latest = await this.tasks.whenSettled(key, shape, seconds - (Date.now() - since) / 1000, waiter);
    return this.readAnswers.shown(call.caller, latest);
  }
}
