import { randomUUID } from 'node:crypto';
import { ANSWER_ARTIFACT_ID, type ArtifactInput, NO_ANSWER, type Part, type ReplyState } from '#protocol';
import { storedState } from '../../../common/index.js';
import { type ArtifactChange, type StoredMessage, taskFull } from '../../../tasks/index.js';
import type { ItemDraft } from '../item-draft.js';
import type { TaskDraft } from '../task-draft.js';
import { moveOn } from './holding.js';
import type { Clearance, Reply } from './inputs.js';
import { agentMessage, tellCallingAgent } from './telling.js';

/** How words reach the caller, once nothing holds them. */

export const jsonBytes = (value: unknown) => Buffer.byteLength(JSON.stringify(value));
export const withId = (artifact: ArtifactInput) => ({ ...artifact, artifactId: artifact.artifactId ?? randomUUID() });
const answerArtifact = (parts: Part[]): ArtifactChange => ({
  artifact: { artifactId: ANSWER_ARTIFACT_ID, name: 'answer', parts },
  lastChunk: true,
});

/** A reply as the log would take it. Throws if the task has no room for it. */
export function prepareReply(task: TaskDraft, item: ItemDraft | undefined, given: Reply) {
  const next = item && task.openItems.find((open) => open !== item);
  const message = agentMessage(given.parts);
  const own = given.artifacts?.map((artifact) => ({ artifact: withId(artifact), lastChunk: true }));
  const weight = { bytes: jsonBytes([message, own]), messages: 1 };
  const final = !next && given.state !== 'input-required';
  if (!final && !task.hasRoomFor(weight.bytes, 0)) throw taskFull('conflict', 'Only a final reply or an ack fits.');
  return { message, own, weight, final, state: next ? ('submitted' as const) : given.state };
}

/** `item` is the message that is answered. Without one, the reply answers all that are waiting. Returns its event. */
export function deliverReply(
  task: TaskDraft,
  item: ItemDraft | undefined,
  given: Reply,
  clearance: Clearance = {},
): number {
  const { message, own, weight, final, state } = prepareReply(task, item, given);
  releaseChunks(task, clearance);
  if (item) item.close();
  else task.closeItems();
  const said = { author: 'agent', message, inHistory: true } as const;
  if (final) {
    const artifacts = own ?? (given.state === 'completed' ? [answerArtifact(given.parts)] : null);
    conclude(task, given.state, { ...said, artifacts }, weight);
    return task.row.lastSeq;
  }
  const seq = task.log({ ...said, state: storedState(state), artifacts: own ?? null }, weight);
  if (given.state === 'completed') Object.assign(task.row, { answerSeq: seq, lastAnswer: message });
  tellCallingAgent(task, state, message);
  moveOn(task);
  return seq;
}

/** Closes a message with no reply. After the task's last, its answer is the latest that the caller was given. */
export function deliverAck(task: TaskDraft, item: ItemDraft, clearance: Clearance): void {
  item.close();
  releaseChunks(task, clearance);
  if (task.openItems.length > 0) {
    if (task.row.state !== 'TASK_STATE_SUBMITTED') task.log({ author: 'server', state: 'TASK_STATE_SUBMITTED' });
    moveOn(task);
    return;
  }
  const { lastAnswer } = task.row;
  const message = lastAnswer ?? agentMessage([{ text: NO_ANSWER }]);
  const artifacts = lastAnswer && [answerArtifact(lastAnswer.parts)];
  conclude(task, 'completed', { author: 'server', message, inHistory: false, artifacts });
}

/** Logs the chunks that were withheld. They add no weight: they were counted when they arrived. */
export function releaseChunks(task: TaskDraft, { released = [] }: Clearance): void {
  if (released.length > 0) task.log({ author: 'server', artifacts: released });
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
