import { randomUUID } from 'node:crypto';
import {
  ANSWER_ARTIFACT_ID,
  type ArtifactInput,
  IN_TROUBLE,
  type InboxItem,
  NO_ANSWER,
  type Part,
  type ReleaseRequest,
  type ReplyState,
  type TaskState,
} from '#protocol';
import { DomainError } from '../../common/index.js';
import { type ArtifactChange, type StoredMessage, storedState, taskFull } from '../../tasks/index.js';
import { conversationKeyOf } from '../notice.js';
import type { FaultNote, ItemDraft } from './item-draft.js';
import type { TaskDraft } from './task-draft.js';

/**
 * Every move of a task or an item, but for the two that the database makes: `accept_messages` and `lease_items`. A
 * function takes an open task (see `TaskDraft.isOpen`) unless it says otherwise, and throws only before it has changed
 * anything.
 */

export interface Reply {
  state: ReplyState;
  parts: Part[];
  artifacts?: ArtifactInput[];
}

export interface Progress {
  text?: string;
  artifact?: ArtifactInput;
  append?: boolean;
  lastChunk?: boolean;
  resumesAttempt?: number;
}

/** What moderation lets a caller see of words that have passed, given what may yet follow them. */
export interface Clearance {
  /** Earlier chunks that were withheld, and now go out first. */
  released?: ArtifactChange[];
  withholdsText?: boolean;
  withholdsChunk?: boolean;
}

/** Why the server gives up on a task. */
export interface Failure {
  /** The task's status message. */
  why: string;
  /** Names it there for programs. */
  reason?: string;
  /** Whether the agent may be at work on the task without knowing. */
  stopsAgent?: boolean;
  state?: 'failed' | 'rejected';
}

/** Why an attempt gave no answer. */
export interface FaultReport extends FaultNote {
  /** What the caller is told if its task ends at once: at the message's fault, or because it is an invoke. */
  failure?: Failure;
}

export const FAILING_DAYS = 5;

export type Release = Omit<ReleaseRequest, 'leaseToken'>;

const FIRST_BACKOFF_SECONDS = 30;
const LONGEST_BACKOFF_SECONDS = 3600;
const TAKEN_OVER = 'A person has taken over this task.';

type ToldState = NonNullable<InboxItem['state']>;

const agentMessage = (parts: Part[]): StoredMessage => ({ messageId: randomUUID(), role: 'ROLE_AGENT', parts });
const jsonBytes = (value: unknown) => Buffer.byteLength(JSON.stringify(value));
const withId = (artifact: ArtifactInput) => ({ ...artifact, artifactId: artifact.artifactId ?? randomUUID() });
const answerArtifact = (parts: Part[]): ArtifactChange => ({
  artifact: { artifactId: ANSWER_ARTIFACT_ID, name: 'answer', parts },
  lastChunk: true,
});

// The agent's moves

/** `item` is the message that is answered. Without one, the reply answers all that are waiting. */
export function reply(
  task: TaskDraft,
  item: ItemDraft | undefined,
  given: Reply,
  outcome?: string,
  clearance: Clearance = {},
): void {
  const next = item && task.openItems.find((open) => open !== item);
  const message = agentMessage(given.parts);
  const own = given.artifacts?.map((artifact) => ({ artifact: withId(artifact), lastChunk: true }));
  const weight = { bytes: jsonBytes([message, own]), messages: 1 };
  const final = !next && given.state !== 'input-required';
  if (!final && !task.hasRoomFor(weight.bytes, 0)) throw taskFull('conflict', 'Only a final reply or an ack fits.');

  releaseChunks(task, clearance);
  if (item) succeed(item, outcome);
  else closeItems(task);
  const said = { author: 'agent', message, inHistory: true } as const;
  if (final) {
    const artifacts = own ?? (given.state === 'completed' ? [answerArtifact(given.parts)] : null);
    conclude(task, given.state, { ...said, artifacts }, weight);
    return;
  }
  const state = next ? 'submitted' : given.state;
  const seq = task.log({ ...said, state: storedState(state), artifacts: own ?? null }, weight);
  if (given.state === 'completed') Object.assign(task.row, { answerSeq: seq, lastAnswer: message });
  tellCallingAgent(task, state, message);
  next?.move('ready');
}

/** Done with an item, with nothing to say. An answer or a cancel has no `task`. */
export function acknowledge(
  task: TaskDraft | undefined,
  item: ItemDraft,
  outcome: string,
  clearance: Clearance = {},
): void {
  succeed(item, outcome);
  if (!task) return;
  releaseChunks(task, clearance);
  const [next] = task.openItems;
  if (next) {
    if (task.row.state !== 'TASK_STATE_SUBMITTED') task.log({ author: 'server', state: 'TASK_STATE_SUBMITTED' });
    next.move('ready');
    return;
  }
  const { lastAnswer } = task.row;
  const message = lastAnswer ?? agentMessage([{ text: NO_ANSWER }]);
  const artifacts = lastAnswer && [answerArtifact(lastAnswer.parts)];
  conclude(task, 'completed', { author: 'server', message, inHistory: false, artifacts });
}

export function reportProgress(
  task: TaskDraft,
  { text, artifact, append, lastChunk }: Progress,
  clearance: Clearance = {},
): void {
  if (text === undefined && artifact === undefined) return;
  const message = text === undefined ? null : agentMessage([{ text }]);
  const artifacts = artifact ? [{ artifact: withId(artifact), append, lastChunk }] : null;
  const weight = { bytes: jsonBytes([message, artifacts]), messages: message ? 1 : 0 };
  if (!task.hasRoomFor(weight.bytes, weight.messages)) throw taskFull('conflict', 'Send the final reply.');
  const working = task.row.state === 'TASK_STATE_WORKING';
  const { withholdsText, withholdsChunk } = clearance;
  const shown = { message: withholdsText ? null : message, artifacts: withholdsChunk ? null : artifacts };
  const withheld =
    withholdsText || withholdsChunk
      ? { message: withholdsText ? message : null, artifacts: withholdsChunk ? artifacts : null }
      : undefined;
  if (!shown.message && !working) task.log({ author: 'agent', state: 'TASK_STATE_WORKING' });
  releaseChunks(task, clearance);
  task.log({ author: 'agent', state: shown.message && 'TASK_STATE_WORKING', ...shown, withheld }, weight);
}

/** Returns the new lease's length in seconds. */
export function renewLease(item: ItemDraft, resumesAttempt = Infinity): number {
  item.setAttempt(Math.min(item.row.attempt, resumesAttempt));
  const seconds = item.row.leaseSeconds ?? 0;
  item.move('leased', seconds);
  return seconds;
}

/** Ends the lease. The item comes back after the delay, or else after a back-off, unless that was its last attempt. */
export function release(task: TaskDraft | undefined, item: ItemDraft, { delaySeconds, unstarted }: Release): void {
  if (unstarted) {
    item.setAttempt(item.row.attempt - 1);
    giveBack(item, delaySeconds ?? 0);
  } else if (item.hasAttemptsLeft) {
    giveBack(
      item,
      delaySeconds ?? Math.min(FIRST_BACKOFF_SECONDS * 2 ** (item.row.attempt - 1), LONGEST_BACKOFF_SECONDS),
    );
  } else {
    exhaust(task, item);
  }
}

/**
 * Ends the lease of an attempt that failed. Unless the message is at fault, the item rests until its answerer may have
 * been mended. That costs an attempt only if the answerer has shown, since the item last failed, that it can work.
 */
export function reportFault(task: TaskDraft | undefined, item: ItemDraft, { failure, ...note }: FaultReport): void {
  const { hasFailed, othersSucceeded, isOutOfTime, attempt } = item.row;
  const isInvoke = task?.row.sender.kind === 'key';
  const costsAttempt = note.fault === 'unclear' && othersSucceeded;
  item.health = note;
  if (isInvoke || note.fault === 'message') {
    // An invoke's caller is waiting now, and would not be there for a later answer.
    if (!isInvoke) item.move('dead');
    if (task) fail(task, failure ?? { why: 'The agent could not answer this message.', reason: 'AGENT_FAILED' });
  } else if (costsAttempt && !item.hasAttemptsLeft) {
    exhaust(task, item);
  } else if (isOutOfTime) {
    giveUpFailing(task, item);
  } else {
    if (!costsAttempt) item.setAttempt(attempt - 1);
    item.endLease();
    item.move('resting');
    if (task && !(hasFailed && showsTrouble(task))) tellOfTrouble(task);
  }
}

// The caller's move

export function cancel(task: TaskDraft): void {
  closeItems(task);
  task.log({ author: 'caller', state: 'TASK_STATE_CANCELED' });
  task.ending = { answered: false };
  tellAgentToStop(task, 'The caller canceled this task.');
}

// A person's moves

/** Answers every message that is waiting, which ends the agent's lease. `seenSeq` is the last event that they read. */
export function replyAsPerson(task: TaskDraft, given: Reply, seenSeq: number): void {
  if (task.openItems.some(({ row }) => row.eventSeq > seenSeq)) {
    throw new DomainError('conflict', 'UNSEEN_MESSAGE', 'The caller has written again. Read that first, then reply.');
  }
  // A question leaves the task open, so only an agent that is at work on it must stop. A takeover has told it.
  const mustTell = given.state === 'input-required' ? task.itemIn('leased') : !task.itemIn('held');
  reply(task, undefined, given);
  if (mustTell) tellAgentToStop(task, 'A person has answered this task.');
}

/** Keeps the task, and whatever its caller adds, from the agent. Returns false if a person has it already. */
export function takeOver(task: TaskDraft): boolean {
  const [item] = task.openItems;
  if (!item) throw new DomainError('conflict', 'NOTHING_WAITING', 'The task is waiting for its caller.');
  if (task.itemIn('held')) return false;
  reportProgress(task, { text: TAKEN_OVER });
  if (item.row.state === 'leased') item.setAttempt(item.row.attempt - 1);
  item.endLease();
  item.hold('taken-over');
  tellAgentToStop(task, TAKEN_OVER);
  return true;
}

/** The task may be finished or gone, and is then refused. `stopOrders` are its unread `canceled` items, which would end the very work that the agent is handed. */
export function handBack(task: TaskDraft | undefined, stopOrders: ItemDraft[]): void {
  const held = task?.itemIn('held');
  if (!task || !held) throw new DomainError('conflict', 'NOT_TAKEN_OVER', 'Nobody has taken over this task.');
  for (const order of stopOrders) order.close();
  task.log({ author: 'server', state: 'TASK_STATE_SUBMITTED' });
  held.health = 'forgiven';
  held.move('ready');
}

/** Gives an answer or a cancel that ran out of attempts all of them again. */
export function revive(item: ItemDraft): void {
  item.health = 'forgiven';
  item.setAttempt(0);
  giveBack(item, 0);
}

/** The outcome of an item that can be restored. */
export const DISMISSED = 'dismissed';

/** Closes an item that was given up. */
export function dismiss(item: ItemDraft): void {
  item.close(DISMISSED);
}

/** Closes a message that was given up, for good: a new task has it now. */
export function closeResent(item: ItemDraft): void {
  item.close();
}

/** Undoes a dismissal. Returns false if there was none. */
export function restore(item: ItemDraft): boolean {
  if (item.row.outcome !== DISMISSED) return false;
  item.row.outcome = null;
  item.move('dead');
  return true;
}

// The server's moves

/** The item's lease or its delay has run out, or the time for which it may rest. */
export function lapse(task: TaskDraft | undefined, item: ItemDraft): void {
  if (item.row.state === 'leased' && !item.hasAttemptsLeft) exhaust(task, item);
  else if (item.row.state === 'resting') giveUpFailing(task, item);
  else item.move('ready');
}

/** The task's time is up. A message that was not answered is kept for the operator, unless it was an invoke. */
export function expire(task: TaskDraft, why: string): void {
  const [item] = task.openItems;
  if (item && task.row.sender.kind !== 'key') {
    item.health = { fault: 'message', reason: 'TIME_LIMIT', detail: why };
    item.move('dead');
  }
  fail(task, { why, stopsAgent: true });
}

export function endRest(item: ItemDraft): void {
  if (item.row.state === 'resting') item.move('ready');
}

export function fail(task: TaskDraft, { why, reason, stopsAgent, state = 'failed' }: Failure): void {
  closeItems(task);
  const message = { ...agentMessage([{ text: why }]), metadata: reason === undefined ? undefined : { reason } };
  task.log({ author: 'server', state: storedState(state), message });
  task.ending = { answered: false };
  tellCallingAgent(task, state, message);
  if (stopsAgent) tellAgentToStop(task, why);
}

/** Finishes a task whose answer was in transit, and has `landed` in the caller's inbox or never can. Leaves any other alone. */
export function finishTransit(task: TaskDraft, landed: { state: TaskState; message: StoredMessage } | undefined): void {
  if (!task.row.answerInTransit) return;
  const undelivered = [{ text: 'The answer could not be delivered: the calling agent was deleted.' }];
  task.row.answerInTransit = false;
  task.log({ author: 'server', ...(landed ?? { state: 'TASK_STATE_FAILED', message: agentMessage(undelivered) }) });
  task.ending = { answered: landed !== undefined };
}

// What the moves are made of

/** They were weighed when they came. */
function releaseChunks(task: TaskDraft, { released = [] }: Clearance): void {
  if (released.length > 0) task.log({ author: 'server', artifacts: released });
}

function giveBack(item: ItemDraft, delaySeconds: number): void {
  item.endLease();
  if (delaySeconds > 0) item.move('delayed', delaySeconds);
  else item.move('ready');
}

/** Only a message, or an item that had failed, shows that the answerer works: other notices may never reach it. */
function succeed(item: ItemDraft, outcome: string | undefined): void {
  const { kind, hasFailed, failing } = item.row;
  if (hasFailed || (failing && kind === 'message')) item.health = 'succeeded';
  item.close(outcome);
}

/** Keeps the item for the operator, and fails a message's task. */
function bury(task: TaskDraft | undefined, item: ItemDraft, why: string): void {
  item.move('dead');
  if (task?.isOpen) fail(task, { why });
}

function exhaust(task: TaskDraft | undefined, item: ItemDraft): void {
  const { attempt } = item.row;
  bury(task, item, `The agent did not answer in ${attempt} ${attempt === 1 ? 'attempt' : 'attempts'}.`);
}

function giveUpFailing(task: TaskDraft | undefined, item: ItemDraft): void {
  bury(task, item, `The agent could not answer for ${FAILING_DAYS} days.`);
}

/** Of a task that was told once: only progress or a follow-up can have replaced that status. */
function showsTrouble({ row, openItems }: TaskDraft): boolean {
  return row.state === 'TASK_STATE_SUBMITTED' && openItems.every((item) => item.row.eventSeq !== row.statusSeq);
}

function tellOfTrouble(task: TaskDraft): void {
  const text = `The agent is in trouble and has not answered yet. Your message is kept, as task ${task.row.id}, and will be tried again.`;
  const message = { ...agentMessage([{ text }]), metadata: { reason: IN_TROUBLE } };
  task.log({ author: 'server', state: 'TASK_STATE_SUBMITTED', message });
}

/** Puts a `canceled` item in the agent's inbox, if it has ever seen the task. */
function tellAgentToStop(task: TaskDraft, why: string): void {
  const { id: taskId, agentId, contextId, sender: from, trust, lastSeq, seen } = task.row;
  if (!seen) return;
  const message: StoredMessage = { messageId: randomUUID(), role: 'ROLE_USER', parts: [{ text: why }] };
  const notice = { contextId, conversationKey: conversationKeyOf(task.row), from, message };
  task.notices.push({ id: randomUUID(), agentId, taskId, eventSeq: lastSeq, kind: 'canceled', trust, notice });
}

function closeItems(task: TaskDraft): void {
  for (const item of task.openItems) item.close();
}

/** A calling agent's task stays `WORKING`, and takes nothing more, until the answer is in that agent's inbox. */
function conclude(
  task: TaskDraft,
  state: ReplyState,
  event: { author: 'agent' | 'server'; message: StoredMessage; inHistory: boolean; artifacts: ArtifactChange[] | null },
  weight?: { bytes: number; messages: number },
): void {
  if (task.row.sender.kind === 'agent') {
    task.log({ ...event, state: 'TASK_STATE_WORKING' }, weight);
    task.row.answerInTransit = true;
    tellCallingAgent(task, state, event.message, storedState(state));
  } else {
    task.log({ ...event, state: storedState(state) }, weight);
    task.ending = { answered: true };
  }
}

function tellCallingAgent(task: TaskDraft, state: ToldState, message: StoredMessage, endsAs?: TaskState): void {
  const { id: taskId, callerId, sender, contextId, trust, lastSeq, agent, agentId, parentTaskId } = task.row;
  if (sender.kind !== 'agent' || callerId === null) return;
  const notice = {
    contextId,
    // Seen from the caller's side, where the answering agent is the other party.
    conversationKey: conversationKeyOf({ id: taskId, agentId: callerId, callerId: agentId, contextId }),
    from: { kind: 'agent', handle: agent.handle, workspace: agent.workspace } as const,
    message,
    state,
    parentTaskId: parentTaskId ?? undefined,
  };
  task.answers.push({ item: { agentId: callerId, taskId, eventSeq: lastSeq, kind: 'answer', trust, notice }, endsAs });
}
