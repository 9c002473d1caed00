import type { LeasedItem } from '#protocol';
import { errorMessage, hasCode, isTemporary } from '../errors.js';
import type { InboxApi } from '../inbox.js';
import type { ListenerEvent, Progress } from './types.js';

// A renewal is also how a job learns of a cancel whose notice went to another listener.
const LONGEST_RENEWAL_MS = 20_000;
const SHORTEST_LEASE_MS = 1000;

/** The refusals after which nothing more can be done for an item. */
export const OVER = ['TASK_FINISHED', 'NOT_FOUND', 'OUTPUT_BLOCKED'];

/** Keeps one item leased, under whichever token is the newest. */
export class Lease {
  private timer?: NodeJS.Timeout;
  private renewing = false;
  private lostToken?: string;
  private warning?: string;
  /** Of the first lease. Later ones, as after a sleep, go on with the same work. */
  private readonly attempt: number;
  private reports: Promise<boolean> = Promise.resolve(true);

  constructor(
    public item: LeasedItem,
    private readonly inbox: InboxApi,
    private readonly emit: (event: ListenerEvent) => void,
    private readonly onOver: () => void,
  ) {
    this.attempt = item.attempt;
  }

  get lost(): boolean {
    return this.lostToken === this.item.leaseToken;
  }

  /** Renews from now on. The lease is measured on the server's clock, since a laptop's may be far off. */
  hold(item: LeasedItem, serverTime: number): void {
    this.item = item;
    const lengthMs = Math.max(Date.parse(item.leaseExpiresAt) - serverTime - 1000, SHORTEST_LEASE_MS);
    clearInterval(this.timer);
    this.timer = setInterval(() => void this.renew(), Math.min(lengthMs / 3, LONGEST_RENEWAL_MS));
  }

  end(): void {
    clearInterval(this.timer);
  }

  async renew(): Promise<void> {
    if (this.renewing) return;
    this.renewing = true;
    await this.send({});
    this.renewing = false;
  }

  /** Reports go out in the order they were made. */
  report(progress: Progress): Promise<boolean> {
    return (this.reports = this.reports.then(() => this.send(progress)));
  }

  async reportsSent(): Promise<void> {
    await this.reports;
  }

  /** Calls with the current token, and again if a newer one was adopted while the old one was being refused. */
  async use<T>(call: (leaseToken: string) => Promise<T>): Promise<T> {
    for (;;) {
      const { leaseToken } = this.item;
      try {
        return await call(leaseToken);
      } catch (error) {
        if (!hasCode(error, 'LEASE_LOST') || leaseToken === this.item.leaseToken) throw error;
      }
    }
  }

  private async send(progress: Progress): Promise<boolean> {
    try {
      await this.use((leaseToken) => {
        const resumesAttempt = this.item.attempt > this.attempt ? this.attempt : undefined;
        return this.inbox.progress(this.item.id, { ...progress, leaseToken, resumesAttempt });
      });
      return true;
    } catch (error) {
      if (hasCode(error, ...OVER)) this.onOver();
      else if (hasCode(error, 'LEASE_LOST')) this.markLost();
      else if (!isTemporary(error)) this.warnOnce(error);
      return false;
    }
  }

  /** A task that is full refuses every later report in the same words. */
  private warnOnce(error: unknown): void {
    if (this.warning !== errorMessage(error)) this.emit({ type: 'warning', item: this.item, error });
    this.warning = errorMessage(error);
  }

  /** The job goes on: after a sleep, the new lease is usually this listener's own, in a poll that it has yet to read. */
  private markLost(): void {
    if (!this.lost) this.emit({ type: 'lease-lost', item: this.item });
    this.lostToken = this.item.leaseToken;
  }
}
