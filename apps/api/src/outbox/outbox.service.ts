import { setMaxListeners } from 'node:events';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Signals } from '#database';
import { Log, toDomainError, Upkeep } from '../common/index.js';
import { Settings } from '../config/index.js';
import { type Attempt, DeliveriesRepository, type DueDelivery } from './deliveries.repository.js';
import type { AttemptOutcome, Delivery, DeliveryHandler } from './delivery.js';
import { HangingReceivers } from './hanging-receivers.js';
import { JobQueues } from './job-queues.js';

/** Also how many the relay attempts itself before it claims no more of them: each may hold 1 MiB in memory. */
const CLAIM_BATCH = 64;
const DELETE_BATCH = 200;
const LONGEST_POSTPONEMENT_SECONDS = 30;

/**
 * Runs deliveries: as jobs, or in the relay for a kind that has no queue. The row is the record, retry times included,
 * and the job only its messenger: the relay adds any job that is missing, so an emptied queue loses nothing.
 */
@Injectable()
export class Outbox implements OnModuleInit, OnApplicationBootstrap, OnModuleDestroy {
  private readonly handlers: DeliveryHandler[] = [];
  private readonly stopping = new AbortController();
  private readonly underWay = new Map<Promise<void>, number>();
  private readonly receivers = new HangingReceivers();

  constructor(
    private readonly settings: Settings,
    private readonly deliveries: DeliveriesRepository,
    private readonly queues: JobQueues,
    private readonly upkeep: Upkeep,
    private readonly signals: Signals,
    private readonly log: Log,
  ) {
    setMaxListeners(0, this.stopping.signal);
  }

  /** Call it in `onModuleInit`. */
  register<Payload>(handler: DeliveryHandler<Payload>): void {
    this.handlers.push(handler);
  }

  /** The handlers whose failed deliveries are replaced, and never attempted again. */
  get replacers(): DeliveryHandler[] {
    return this.handlers.filter((handler) => 'replace' in handler);
  }

  onModuleInit(): void {
    this.upkeep.add({ name: 'relay deliveries', everyMs: 1000, on: ['outbox:'], run: () => this.relay() });
    this.upkeep.add({ name: 'recover jobs', everyMs: 2000, run: () => this.queues.recover() });
    this.upkeep.add({
      name: 'delete old deliveries',
      everyMs: 600_000,
      run: async () => (await this.deliveries.deleteOld(DELETE_BATCH)) === DELETE_BATCH,
    });
  }

  async onApplicationBootstrap(): Promise<void> {
    if (!this.settings.runsWorkers) return;
    await this.queues.open(
      this.handlers.flatMap(({ kind, queue }) => (queue ? { kind, queue, run: (job) => this.attemptAll([job]) } : [])),
    );
    this.signals.raise('outbox:');
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await Promise.all([this.queues.close(), ...this.underWay.keys()]);
  }

  /** A queue that is away holds up only the kinds with a queue, and a task that stays locked only those without. */
  private async relay(): Promise<boolean> {
    const withQueue = this.handlers.flatMap(({ kind, queue }) => (queue ? kind : []));
    const withoutQueue = this.handlers.flatMap(({ kind, queue }) => (queue ? [] : kind));
    const heldUp = [...(this.queues.takesJobs ? [] : withQueue), ...(this.isFull ? withoutQueue : [])];
    const due = await this.deliveries.claimDue(CLAIM_BATCH, heldUp);
    this.attemptHere(due.filter(({ kind }) => withoutQueue.includes(kind)));
    await this.queues.add(due);
    return due.length === CLAIM_BATCH;
  }

  private get isFull(): boolean {
    return [...this.underWay.values()].reduce((sum, count) => sum + count, 0) >= CLAIM_BATCH;
  }

  /** What fails is due again shortly. */
  private attemptHere(due: DueDelivery[]): void {
    if (due.length === 0 || this.stopping.signal.aborted) return;
    const attempts = this.attemptAll(due)
      .catch((error: unknown) => {
        if (toDomainError(error).kind === 'internal') this.log.error('Deliveries failed', error);
      })
      .finally(() => {
        const wasFull = this.isFull;
        this.underWay.delete(attempts);
        if (wasFull) this.signals.raise('outbox:');
      });
    this.underWay.set(attempts, due.length);
  }

  private async attemptAll(due: DueDelivery[]): Promise<void> {
    const deliveries = await this.deliveries.awaitingAttempt(due);
    const attempts = await Promise.all(deliveries.map((delivery) => this.attempt(delivery)));
    await this.deliveries.recordAttempts(attempts.flatMap((attempt) => attempt ?? []));
  }

  /** Undefined if there is nothing to record. */
  private async attempt(delivery: Delivery): Promise<Attempt | undefined> {
    const handler = this.handlers.find(({ kind }) => kind === delivery.kind);
    if (!handler) return undefined;
    const started = performance.now();
    const outcome = await this.receivers.attempt(handler.receiverOf?.(delivery), () =>
      this.outcomeOf(handler, delivery),
    );
    if (!outcome) {
      await this.deliveries.postpone(delivery, Math.random() * LONGEST_POSTPONEMENT_SECONDS);
      return undefined;
    }
    const made = { delivery, outcome, durationMs: performance.now() - started };
    if (outcome.result !== 'retry') return { ...made, status: outcome.result };
    // An attempt that the shutdown cut off is not recorded: it is made again.
    if (this.stopping.signal.aborted) return undefined;
    const delay = handler.retryDelay(delivery.attempts + 1);
    if (delay === undefined) return { ...made, status: 'failed' };
    return { ...made, status: 'pending', retryInSeconds: Math.max(delay, outcome.retryAfterSeconds ?? 0) };
  }

  private async outcomeOf(handler: DeliveryHandler, delivery: Delivery): Promise<AttemptOutcome> {
    try {
      return await handler.deliver(delivery, this.stopping.signal);
    } catch (cause) {
      const error = toDomainError(cause);
      if (error.kind === 'internal') this.log.error('A delivery failed', cause, { deliveryId: delivery.id });
      return { result: 'retry', detail: error.message };
    }
  }
}
