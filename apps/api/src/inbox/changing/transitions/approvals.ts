import type { Part, ReplyState } from '#protocol';
import type { ArtifactChange } from '../../../tasks/index.js';
import type { ItemDraft } from '../item-draft.js';
import type { TaskDraft } from '../task-draft.js';
import { deliverAck, deliverReply, prepareReply } from './answering.js';
import { logDecision } from './deciding.js';
import { moveOn } from './holding.js';
import type { Clearance } from './inputs.js';

/** An operator lets the task's held `item` go. Each move returns the events that are the operator's. */

/** All that goes to the caller with an approval. */
export interface HeldAnswer {
  state: ReplyState;
  /** Undefined if the agent sent chunks and then an ack. */
  parts?: Part[];
  /** The reply's own. */
  artifacts?: ArtifactChange[];
  /** Those that it sent as progress, each in one piece. */
  chunks: ArtifactChange[];
}

export function approveMessage(task: TaskDraft, item: ItemDraft, note: string | null): number[] {
  const seq = logDecision(task, 'approved', note);
  item.approve();
  // Not `approved`: letting a message in says nothing about what it asks for.
  if (note !== null) item.decide({ note, approved: item.row.person?.approved ?? null, round: seq });
  task.log({ author: 'server', state: 'TASK_STATE_SUBMITTED' });
  moveOn(task);
  return [seq];
}

export function approveAnswer(
  task: TaskDraft,
  item: ItemDraft,
  { state, parts, artifacts, chunks }: HeldAnswer,
  note: string | null,
  { released = [] }: Clearance,
): number[] {
  const given = parts && { state, parts, artifacts: artifacts?.map(({ artifact }) => artifact) };
  if (given) prepareReply(task, item, given);
  const seq = logDecision(task, 'approved', note);
  const clearance = { released: [...released, ...chunks] };
  task.row.heldChunksSeq = null;
  if (given) deliverReply(task, item, given, clearance);
  else deliverAck(task, item, clearance);
  return [seq];
}

/** The caller gets `text` in the held answer's state, and none of the agent's words, artifacts or chunks. */
export function replaceAnswer(
  task: TaskDraft,
  item: ItemDraft,
  { state }: HeldAnswer,
  text: string,
  note: string | null,
): number[] {
  const given = { state, parts: [{ text }] };
  prepareReply(task, item, given);
  task.row.heldChunksSeq = null;
  return [logDecision(task, 'edited', note), deliverReply(task, item, given)];
}
