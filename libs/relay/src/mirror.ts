import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import {
  type Artifact,
  artifactText,
  isFile,
  isSettled,
  type JsonObject,
  type Message,
  type Part,
  type StreamResponse,
  type Task,
  type TaskArtifactUpdate,
  type TaskStatus,
} from '#protocol';
import { arePieces, joinTexts, latestWords, saysSomething } from './parts.js';
import type { Reporter } from './reporter.js';

/** How a downstream task stood when it was given a follow-up. */
export interface Before {
  /** The question that is being answered. A server shows it as the task's status until it gets to work. */
  answered?: TaskStatus;
  /** The fingerprints of its artifacts. */
  made?: string[];
}

function fingerprint({ artifactId, parts }: Artifact): string {
  return createHash('sha256').update(artifactId).update(artifactText(parts)).digest('base64url');
}

/** How many parts of each artifact a caller has been shown, and their fingerprint. */
export type ShownArtifacts = [artifactId: string, parts: number, fingerprint: string][];

/** Changes with all that a caller could be shown. It leaves out what may differ from one read to the next. */
export function taskFingerprint({ status, artifacts = [] }: Task): string {
  const { state, message, timestamp } = status;
  const content = (parts: Part[] = []) => parts.map((part) => (isFile(part) ? 0 : [part.text, part.data]));
  // Only these tell a question from the same question asked again.
  const occasion = isSettled(state) ? [message?.messageId, timestamp] : [];
  const facts = [state, occasion, content(message?.parts), artifacts.map(({ parts }) => content(parts))];
  return createHash('sha256').update(JSON.stringify(facts)).digest('base64url');
}

export function beforeFollowUp({ status, artifacts = [] }: Task): Before {
  return { answered: status, made: artifacts.map(fingerprint) };
}

/** Some servers put the caller's own message in the status. */
const isAgents = (message?: Message): message is Message =>
  message?.role === 'ROLE_AGENT' && saysSomething(message.parts);

/** A copy of one downstream task, built from its events. Each change is passed on as progress. */
export class Mirror {
  task?: Task;
  /** Whether the server keeps a task that can be asked for. One that answers in bare messages does not. */
  isKept = false;
  /** Of the latest status event. */
  statusMetadata?: JsonObject;
  private showsOldQuestion: boolean;
  /** The messages of working statuses, and bare messages that the server went on from. */
  private readonly heard: Message[] = [];
  /** The bare messages since the last event of another kind. */
  private closing: Message[] = [];

  constructor(
    private readonly reporter: Reporter,
    private readonly before: Before = {},
    private shown: ShownArtifacts = [],
  ) {
    this.showsOldQuestion = before.answered !== undefined;
  }

  get settled(): boolean {
    return this.task !== undefined && isSettled(this.task.status.state) && !this.showsOldQuestion;
  }

  /** The artifacts that this turn made or changed. */
  get newArtifacts(): Artifact[] {
    const { made = [] } = this.before;
    return (this.task?.artifacts ?? []).filter(
      (each) => saysSomething(each.parts) && !made.includes(fingerprint(each)),
    );
  }

  get shownArtifacts(): ShownArtifacts {
    return (this.task?.artifacts ?? []).map((each) => [each.artifactId, each.parts.length, fingerprint(each)]);
  }

  /** What the agent last said in this turn on the way to its final status: while it worked, or in the task's history. */
  get earlierWords(): Part[] {
    const history = this.task?.history ?? [];
    const oldQuestion = this.before.answered?.message?.messageId;
    const start = history.findLastIndex(({ role, messageId }) => role === 'ROLE_USER' || messageId === oldQuestion);
    const recorded = history.slice(start + 1).filter(isAgents);
    const last = recorded.at(-1);
    // Polls miss statuses, and a server may cut its history short.
    const hasNews = last !== undefined && !this.heard.some(({ messageId }) => messageId === last.messageId);
    return latestWords(
      (hasNews || recorded.length > this.heard.length ? recorded : this.heard).map(({ parts }) => parts),
    );
  }

  apply(event: StreamResponse): void {
    if ('message' in event) {
      this.taskFor(event.message);
      this.closing.push(event.message);
      return;
    }
    this.isKept = true;
    for (const message of this.closing.splice(0)) this.hear(message);
    if ('task' in event) this.applySnapshot(event.task);
    else if ('artifactUpdate' in event) this.applyArtifact(event.artifactUpdate);
    else {
      this.statusMetadata = event.statusUpdate.metadata;
      this.applyStatus(this.taskFor(event.statusUpdate), event.statusUpdate.status);
    }
  }

  /** The stream has ended in good order. If it ended in messages, they are the answer, all of them. */
  endStream(): void {
    const [first] = this.closing;
    if (!first) return;
    const said = this.closing.map(({ parts }) => parts).filter(saysSomething);
    const spaced = arePieces(said) ? said : said.map((parts, index) => (index > 0 ? startParagraph(parts) : parts));
    const message = { ...first, parts: said.length > 1 ? joinTexts(spaced.flat()) : said.flat() };
    this.closing = [];
    this.applyStatus(this.taskFor(first), { state: 'TASK_STATE_COMPLETED', timestamp: '', message });
  }

  private applyArtifact({ artifact, append, lastChunk, ...ids }: TaskArtifactUpdate): void {
    const artifacts = (this.taskFor(ids).artifacts ??= []);
    const earlier = artifacts.find(({ artifactId }) => artifactId === artifact.artifactId);
    const continues = append === true && Boolean(earlier?.parts.length);
    const { parts } = artifact;
    if (!earlier) artifacts.push({ ...artifact, parts: [...parts] });
    else if (append) earlier.parts.push(...parts);
    else artifacts[artifacts.indexOf(earlier)] = { ...artifact, parts: [...parts] };
    if (parts.length > 0) this.reporter.artifact({ artifact, append: continues, lastChunk });
  }

  private applySnapshot(task: Task): void {
    const before = this.task?.artifacts ?? [];
    if (this.task) this.shown = this.shownArtifacts;
    // A closing snapshot may leave out the artifacts that were streamed.
    this.task = { ...task, artifacts: task.artifacts ?? before };
    if (this.showsOldQuestion && isDeepStrictEqual(task.status, this.before.answered)) return;
    this.applyStatus(this.task, task.status);
    if (this.settled) return;
    for (const artifact of this.newArtifacts) {
      const [, count = 0, known] = this.shown.find(([artifactId]) => artifactId === artifact.artifactId) ?? [];
      // A growing artifact is sent piece by piece, since every report counts towards the task's size.
      const grew = count > 0 && fingerprint({ ...artifact, parts: artifact.parts.slice(0, count) }) === known;
      const parts = artifact.parts.slice(grew ? count : 0);
      if (parts.length > 0) this.reporter.artifact({ artifact: { ...artifact, parts }, append: grew });
    }
  }

  private applyStatus(task: Task, status: TaskStatus): void {
    task.status = status;
    this.showsOldQuestion = false;
    if (status.state !== 'TASK_STATE_WORKING') return;
    if (isAgents(status.message)) this.hear(status.message);
    else this.reporter.status();
  }

  private hear(message: Message): void {
    if (!isAgents(message) || isDeepStrictEqual(message, this.heard.at(-1))) return;
    this.heard.push(message);
    this.reporter.status(message.parts);
  }

  private taskFor({ taskId = '', contextId = '' }: { taskId?: string; contextId?: string }): Task {
    return (this.task ??= { id: taskId, contextId, status: { state: 'TASK_STATE_SUBMITTED', timestamp: '' } });
  }
}

function startParagraph(parts: Part[]): Part[] {
  return parts.map((part, index) => (index === 0 && part.text ? { ...part, text: `\n\n${part.text}` } : part));
}
