import { setTimeout as delay } from 'node:timers/promises';
import { type Signals, Watch } from '#database';
import { ANSWER_ARTIFACT_ID } from '#protocol';
import { DomainError } from '../common/index.js';
import type { AnsweringService, Lease, Progress } from '../inbox/index.js';

export const LEASE_SECONDS = 20;
export const RENEW_MS = 5000;
const CHUNK_MS = 100;

const isTokenCharacter = (character: string) => character >= '!' && character <= '~';

/**
 * Holds a lease while the model works: renews it, passes the text on in chunks, and calls the work off as soon as the
 * task has ended, the agent is paused or the lease is lost.
 */
export class LeaseKeeper {
  /** Aborts with the inbox's refusal. */
  readonly calledOff = new AbortController();
  private readonly done = new AbortController();
  private readonly keeping: Promise<void>;
  private unsent = '';
  private sentAny = false;

  /** `streams`: whether `add` will be called. */
  constructor(
    private readonly answering: AnsweringService,
    signals: Signals,
    private readonly lease: Lease,
    taskId: string,
    private streams: boolean,
  ) {
    this.keeping = this.keep(new Watch(signals, [`task:${taskId}`, `access:${lease.agentId}`], this.done.signal));
  }

  add(text: string): void {
    this.unsent += text;
  }

  /** The next chunk replaces those that were sent. */
  restart(): void {
    this.unsent = '';
    this.sentAny = false;
  }

  /** What is still unsent goes with the reply, which replaces the chunks. */
  stop(): Promise<void> {
    this.done.abort();
    return this.keeping;
  }

  private async keep(watch: Watch): Promise<void> {
    // The first report covers whatever happened between the lease and the watch.
    for (let renewAt = 0, signalled = false; !this.done.signal.aborted && !this.calledOff.signal.aborted;) {
      const chunk = this.takeChunk();
      if (chunk || signalled || Date.now() >= renewAt) {
        await this.report(chunk ?? {});
        renewAt = Date.now() + RENEW_MS;
        // A chunk signals its own task, so without a pause there would be one for each token.
        if (chunk) await delay(CHUNK_MS, undefined, { signal: this.done.signal }).catch(() => undefined);
      }
      signalled = (await watch.next(this.streams ? CHUNK_MS : RENEW_MS)).length > 0;
    }
    watch.close();
  }

  /** Holds back an unfinished word, so that not even the start of a token gets out before moderation has seen it all. */
  private takeChunk(): Progress | undefined {
    let end = this.streams ? this.unsent.length : 0;
    while (end > 0 && isTokenCharacter(this.unsent.charAt(end - 1))) end--;
    if (end === 0) return undefined;
    const artifact = { artifactId: ANSWER_ARTIFACT_ID, name: 'answer', parts: [{ text: this.unsent.slice(0, end) }] };
    const append = this.sentAny;
    this.unsent = this.unsent.slice(end);
    this.sentAny = true;
    return { artifact, append };
  }

  private async report(progress: Progress): Promise<void> {
    try {
      await this.answering.progress(this.lease, progress);
    } catch (error) {
      const passing = !(error instanceof DomainError) || ['TASK_FULL', 'MODERATION_UNAVAILABLE'].includes(error.reason);
      if (!passing) this.calledOff.abort(error);
      // A later chunk would leave a gap.
      else if (progress.artifact) this.streams = false;
    }
  }
}
