import { AgentFault, type Job as WholeJob, type Reply } from '#client';
import {
  artifactText,
  byName,
  hideLinkSecrets,
  LIMITS,
  partsText,
  plainTextOf,
  type Artifact,
  type Part,
  type ReplyState,
  type Task,
  type TaskState,
} from '#protocol';
import { inWords } from './adk-questions.js';
import type { Mirror } from './mirror.js';
import { fitParts, saysSomething } from './parts.js';
import { reportsOf } from './reporter.js';
import type { ReturnedFiles } from './returned-files.js';

type Job = Pick<WholeJob, 'progress'>;

const REPLY_STATE: Partial<Record<TaskState, ReplyState>> = {
  TASK_STATE_COMPLETED: 'completed',
  TASK_STATE_INPUT_REQUIRED: 'input-required',
  TASK_STATE_AUTH_REQUIRED: 'input-required',
  TASK_STATE_REJECTED: 'rejected',
};

/** Room for the rest of a reply's body. */
const ENVELOPE_BYTES = 16 * 1024;
const CLOSING_ARTIFACT_ID = 'closing-status';

const wordsOf = (parts: Part[]) => artifactText(byName(parts));
const textOf = (artifacts: Artifact[]) => artifacts.map(({ parts }) => wordsOf(parts)).join('\n\n');
const stateOf = ({ status }: Task) => REPLY_STATE[status.state] ?? 'failed';

function statusWords({ status }: Task): Part[] {
  const { role, parts = [] } = status.message ?? {};
  return role !== 'ROLE_USER' && saysSomething(parts) ? fitParts(inWords(parts)) : [];
}

/** Whether a settled task owes an answer or a question that is neither in its status nor in an artifact. */
export function lacksWords(task: Task, mirror: Mirror): boolean {
  const state = stateOf(task);
  const owesWords = state === 'input-required' || (state === 'completed' && mirror.newArtifacts.length === 0);
  return owesWords && statusWords(task).length === 0;
}

/** Most servers answer in artifacts. Callers that read only the last message, as an invoke does, must get that answer. */
function answerOf(said: Part[], made: Artifact[]): { parts: Part[]; closing?: Artifact } {
  if (made.length === 0) return { parts: said };
  const text = textOf(made);
  if (said.length === 0) return { parts: [{ text }] };
  const closing = wordsOf(said);
  if (made.every(({ parts }) => closing.includes(wordsOf(parts).trim()))) return { parts: said };
  const parts = made.flatMap((artifact) => artifact.parts);
  // Beside files and data, the status is the only prose.
  if (!parts.some((part) => part.text && !part.filename)) {
    const data = parts.filter((part) => part.data !== undefined);
    return { parts: data.length > 0 ? fitParts([...said, { text: partsText(data) }]) : said };
  }
  if (text.includes(closing)) return { parts: [{ text }] };
  return { parts: [{ text }], closing: { artifactId: CLOSING_ARTIFACT_ID, name: 'closing status', parts: said } };
}

async function report(job: Job, artifacts: Artifact[]): Promise<boolean> {
  for (const progress of artifacts.flatMap((artifact) => reportsOf({ artifact, lastChunk: true }))) {
    if (!(await job.progress(progress))) return false;
  }
  return true;
}

/** A reply holds only so many artifacts and parts. The others go ahead of it as progress. */
async function withArtifacts(job: Job, reply: Reply, artifacts: Artifact[]): Promise<Reply> {
  if (artifacts.length === 0) return reply;
  const tooLong = artifacts.findLastIndex(({ parts }) => parts.length > LIMITS.parts);
  const ahead = Math.max(artifacts.length - LIMITS.parts, tooLong + 1);
  if (!(await report(job, artifacts.slice(0, ahead)))) {
    throw new AgentFault('unclear', "Some of the answer's artifacts could not be stored.", {
      reason: 'ARTIFACTS_REFUSED',
    });
  }
  return { ...reply, artifacts: artifacts.slice(ahead) };
}

/** The reply that says what a settled downstream task says, or nothing if it completed without a word. */
export async function replyFor(job: Job, task: Task, mirror: Mirror, files: ReturnedFiles): Promise<Reply | undefined> {
  const state = stateOf(task);
  const artifacts = (task.artifacts ?? [])
    .filter(({ parts }) => saysSomething(parts))
    .map((artifact) => ({ ...artifact, parts: fitParts(artifact.parts) }));
  const said = lacksWords(task, mirror)
    ? (await files.in({ parts: fitParts(mirror.earlierWords) })).parts
    : statusWords(task);
  const unexplained = `The agent left the task in ${task.status.state}.`;

  if (state === 'completed') {
    const made = mirror.newArtifacts.length === 0 && said.length === 0 ? artifacts : mirror.newArtifacts;
    const { parts, closing } = answerOf(said, made);
    if (parts.length === 0) return undefined;
    const all = closing ? [...artifacts, closing] : artifacts;
    const fitsTwice = Buffer.byteLength(JSON.stringify([parts, all])) < LIMITS.requestBytes - ENVELOPE_BYTES;
    const pointer = said.length > 0 ? said : [{ text: 'The answer is in the artifacts.' }];
    return fitsTwice
      ? withArtifacts(job, { state, parts }, all)
      : withArtifacts(job, { state, parts: pointer }, artifacts);
  }
  if (state === 'input-required') {
    const parts = said.length > 0 ? said : [{ text: textOf(mirror.newArtifacts) || unexplained }];
    return withArtifacts(job, { state, parts }, artifacts);
  }
  const text = said.length > 0 ? plainTextOf({ parts: said }) : unexplained;
  // Only a reply can carry data or files. Plain text goes as a fault, after which an operator can resend the message.
  if (text === undefined) return withArtifacts(job, { state, parts: said }, artifacts);
  await report(job, artifacts);
  throw new AgentFault('message', unexplained, { reason: task.status.state, text: hideLinkSecrets(text), state });
}
