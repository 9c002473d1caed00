import { type Aside, taskFull } from '../../../tasks/index.js';
import { approvalRequired } from '../../inbox-errors.js';
import type { ItemDraft } from '../item-draft.js';
import type { TaskDraft } from '../task-draft.js';
import { deliverAck, deliverReply, jsonBytes, prepareReply, releaseChunks, withId } from './answering.js';
import { AGENT_FAILED, fail } from './endings.js';
import { holdOldest, tellOfHold } from './holding.js';
import type { Clearance, Failure, Progress, Reply } from './inputs.js';
import { agentMessage } from './telling.js';

/** The moves in which an agent says something. `outcome` identifies the call, so that the same call again is known. */

export function reply(task: TaskDraft, item: ItemDraft, given: Reply, outcome: string, clearance?: Clearance): void {
  if (task.holdsAnswers) {
    const { own } = prepareReply(task, item, given);
    holdAnswer(task, item, { kind: 'answer', state: given.state, parts: given.parts, artifacts: own });
  } else {
    deliverReply(task, item, given, clearance);
  }
  succeed(item, outcome);
}

/** Done with an item, with nothing more to say. An answer or a cancel has no `task`. */
export function acknowledge(
  task: TaskDraft | undefined,
  item: ItemDraft,
  outcome: string,
  clearance: Clearance = {},
): void {
  if (!task) item.close();
  else if (task.holdsAnswers && hasUnsentChunks(task, clearance))
    holdAnswer(task, item, { kind: 'answer', state: 'completed' });
  else deliverAck(task, item, clearance);
  succeed(item, outcome);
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
  const { withholdsText, withholdsChunk } = clearance;
  const showsText = message && !withholdsText && !task.holdsAnswers;
  // A status that says only this would hide that a later message awaits approval.
  if (!showsText && task.row.state !== 'TASK_STATE_WORKING' && !task.heldItem) {
    task.log({ author: 'agent', state: 'TASK_STATE_WORKING' });
  }
  if (task.holdsAnswers) {
    const aside: Aside = { kind: 'progress', parts: message?.parts, artifacts: artifacts ?? undefined };
    const seq = task.log({ author: 'agent', aside }, weight);
    if (artifacts) task.row.heldChunksSeq ??= seq;
    return;
  }
  const shown = { message: withholdsText ? null : message, artifacts: withholdsChunk ? null : artifacts };
  const withheld =
    withholdsText || withholdsChunk
      ? { message: withholdsText ? message : null, artifacts: withholdsChunk ? artifacts : null }
      : undefined;
  releaseChunks(task, clearance);
  task.log({ author: 'agent', state: shown.message && 'TASK_STATE_WORKING', ...shown, withheld }, weight);
}

export function askPerson(task: TaskDraft, item: ItemDraft, text: string, outcome: string): void {
  item.decide(null);
  holdWith(task, item, 'question', { kind: 'question', parts: [{ text }] });
  succeed(item, outcome);
}

/** The agent's own reason for giving a task up, if its caller may read that. Otherwise only its operators do. */
export function failureAsTold(task: TaskDraft, said: Failure): Failure {
  if (!task.holdsAnswers) return said;
  task.log({ author: 'agent', aside: { kind: 'answer', state: said.state ?? 'failed', parts: [{ text: said.why }] } });
  return { ...said, why: AGENT_FAILED.why, reason: said.reason ?? AGENT_FAILED.reason };
}

function hasUnsentChunks(task: TaskDraft, { released = [] }: Clearance): boolean {
  return task.row.heldChunksSeq !== null || released.length > 0;
}

function holdAnswer(task: TaskDraft, item: ItemDraft, answer: Aside): void {
  if (task.row.sender.kind === 'key') {
    // Approvals were switched on during this invoke, whose caller cannot wait for a person.
    const { message, reason } = approvalRequired();
    fail(task, { why: message, reason });
  } else {
    holdWith(task, item, 'approve-answer', answer);
  }
}

/** The lease ends at no cost. An aside is not weighed: it takes a person's move before there can be another. */
function holdWith(task: TaskDraft, item: ItemDraft, reason: 'approve-answer' | 'question', aside: Aside): void {
  item.setAttempt(item.row.attempt - 1);
  holdOldest(task, item, reason, task.log({ author: 'agent', aside }));
  tellOfHold(task, reason);
}

/** Only a message, or an item that had failed, shows that the answerer works: other notices may never reach it. */
function succeed(item: ItemDraft, outcome: string): void {
  const { kind, hasFailed, failing } = item.row;
  if (hasFailed || (failing && kind === 'message')) item.health = 'succeeded';
  item.endLeaseWith(outcome);
}
