import { pause, type Job, type Progress } from '#client';
import { type Artifact, byName, LIMITS, type Part, partsText } from '#protocol';
import { fitParts, joinTexts, latestWords } from './parts.js';

/** Each status counts among a task's messages, and the conversation needs the rest of them. */
const MOST_STATUSES = LIMITS.taskMessages / 4;
/** The wait after the nth status is n² times this, so that the statuses last for hours. */
const STATUS_SPACING_MS = 5;

export interface Chunk {
  artifact: Artifact;
  append?: boolean;
  lastChunk?: boolean;
}

/** The reports that carry a chunk, each with as many parts as a report can hold. */
export function reportsOf({ artifact, append, lastChunk }: Chunk): Progress[] {
  const parts = append ? joinTexts(artifact.parts) : fitParts(artifact.parts);
  const count = Math.ceil(parts.length / LIMITS.parts);
  return Array.from({ length: count }, (_, index) => ({
    artifact: { ...artifact, parts: parts.slice(index * LIMITS.parts, (index + 1) * LIMITS.parts) },
    append: index > 0 || append,
    lastChunk: index === count - 1 && lastChunk,
  }));
}

export interface ShownStatuses {
  count: number;
  last?: string;
}

/** Passes progress on, one write at a time. What arrives while a write is in flight is merged into the next. */
export class Reporter {
  private statuses: Part[][] = [];
  private readonly chunks = new Map<string, Chunk>();
  private readonly stopped = new AbortController();
  private writing?: Promise<void>;
  private lastStatus?: string;
  private statusCount: number;
  private statusMustWait = false;

  constructor(
    private readonly job: Pick<Job, 'progress'>,
    shown: ShownStatuses = { count: 0 },
  ) {
    this.statusCount = shown.count;
    this.lastStatus = shown.last;
  }

  /** Without parts, says only that work has begun. */
  status(parts?: Part[]): void {
    if (this.statusCount >= MOST_STATUSES) return;
    if (parts) this.statuses.push(parts);
    else if (this.lastStatus === undefined && this.statuses.length === 0) this.statuses.push([{ text: 'Working.' }]);
    this.wake();
  }

  artifact({ artifact, append, lastChunk }: Chunk): void {
    const waiting = this.chunks.get(artifact.artifactId);
    if (waiting && append) {
      waiting.artifact.parts = joinTexts([...waiting.artifact.parts, ...artifact.parts]);
      waiting.lastChunk = lastChunk;
    } else {
      this.chunks.set(artifact.artifactId, {
        artifact: { ...artifact, parts: [...artifact.parts] },
        append,
        lastChunk,
      });
    }
    this.wake();
  }

  /** Writes what is waiting, and stops. */
  async finish(): Promise<ShownStatuses> {
    while (this.writing) await this.writing;
    await this.stop();
    return { count: this.statusCount, last: this.lastStatus };
  }

  /** Drops what is still waiting, since the reply says it all. */
  async stop(): Promise<void> {
    this.stopped.abort();
    await this.writing;
  }

  private wake(): void {
    if (this.writing || this.stopped.signal.aborted) return;
    const reports = this.takeStatus() ?? this.takeChunk();
    if (!reports) return;
    this.writing = this.write(reports).then(() => {
      this.writing = undefined;
      this.wake();
    });
  }

  private async write(reports: Progress[]): Promise<void> {
    for (const report of reports) await this.job.progress(report);
  }

  private takeStatus(): Progress[] | undefined {
    if (this.statusMustWait || this.statuses.length === 0) return undefined;
    const text = partsText(byName(latestWords(this.statuses)));
    this.statuses = [];
    if (text === this.lastStatus) return undefined;
    this.lastStatus = text;
    this.statusMustWait = true;
    void pause(STATUS_SPACING_MS * (++this.statusCount) ** 2, this.stopped.signal).then(() => {
      this.statusMustWait = false;
      this.wake();
    });
    return [{ text }];
  }

  private takeChunk(): Progress[] | undefined {
    const [chunk] = this.chunks.values();
    if (!chunk) return undefined;
    this.chunks.delete(chunk.artifact.artifactId);
    return reportsOf(chunk);
  }
}
