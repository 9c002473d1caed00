import { setMaxListeners } from 'node:events';
import { isUnavailable } from '#database';
import { type Log, withinDeadline } from '../common/index.js';

const IN_ALL = 256;

/** This process's calls to other servers, counted by agent so that one that hangs cannot hold up the others. */
export class Slots {
  private readonly counts = new Map<string, number>();
  private readonly running = new Set<Promise<void>>();
  private readonly stopper = new AbortController();
  readonly stopping: AbortSignal = this.stopper.signal;

  /** `onRoom` is called when work may have been left for lack of a slot. */
  constructor(
    private readonly each: number,
    private readonly log: Log,
    private readonly onRoom: () => void,
  ) {
    setMaxListeners(0, this.stopping);
  }

  get free(): number {
    return this.stopping.aborted ? 0 : Math.max(IN_ALL - this.running.size, 0);
  }

  freeFor(agentId: string): number {
    return Math.min(this.each - (this.counts.get(agentId) ?? 0), this.free);
  }

  get fullAgents(): string[] {
    return [...this.counts.keys()].filter((agentId) => this.freeFor(agentId) <= 0);
  }

  /** Never rejects. */
  run(agentId: string, work: () => Promise<void>): Promise<void> {
    this.counts.set(agentId, (this.counts.get(agentId) ?? 0) + 1);
    const done: Promise<void> = work()
      .catch((error: unknown) => {
        if (!isUnavailable(error) && !this.stopping.aborted) this.log.error('A relay failed', error, { agentId });
      })
      .finally(() => {
        const wasFull = this.freeFor(agentId) <= 0;
        const left = (this.counts.get(agentId) ?? 1) - 1;
        if (left > 0) this.counts.set(agentId, left);
        else this.counts.delete(agentId);
        this.running.delete(done);
        if (wasFull) this.onRoom();
      });
    this.running.add(done);
    return done;
  }

  async stop(): Promise<void> {
    this.stopper.abort();
    await Promise.all(this.running);
  }

  /** Gives `work` a signal that aborts at a shutdown or after that time. */
  within<Result>(ms: number, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    return withinDeadline(ms, this.stopping, work);
  }
}
