import { setMaxListeners } from 'node:events';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Signals } from '#database';
import { Log, toDomainError, Upkeep } from '../common/index.js';
import { Settings } from '../config/index.js';
import { DeliveriesRepository, type DueDelivery } from './deliveries.repository.js';
import type { AttemptOutcome, Delivery, DeliveryHandler } from './delivery.js';
import { HangingReceivers } from './hanging-receivers.js';
import { JobQueues } from './job-queues.js';

const BATCH = 500;
const LONGEST_POSTPONEMENT_SECONDS = 30;

/**
 * Runs deliveries as jobs. The row is the record, retry times included, and the job only its messenger: the relay
 * adds any job that is missing, so an emptied queue loses nothing.
 */
@Injectable()
export class Outbox implements OnModuleInit, OnApplicationBootstrap, OnModuleDestroy {
  private readonly handlers: DeliveryHandler[] = [];
  private readonly stopping = new AbortController();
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
    this.upkeep.add({ name: 'recover jobs', everyMs: 2000, run: () => this.queues.recover().then(() => false) });
    this.upkeep.add({
      name: 'delete old deliveries',
      everyMs: 600_000,
      run: async () => (await this.deliveries.deleteOld(BATCH)) === BATCH,
    });
  }

  async onApplicationBootstrap(): Promise<void> {
    if (!this.settings.runsWorkers) return;
    await this.queues.open(
      this.handlers.map((handler) => ({
        kind: handler.kind,
        queue: handler.queue,
        run: (job) => this.attempt(handler, job),
      })),
    );
    this.signals.raise('outbox:');
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort();
    await this.queues.close();
  }

  private async relay(): Promise<boolean> {
    if (!this.queues.takesJobs) return false;
    const due = await this.deliveries.claimDue(BATCH);
    await this.queues.add(due);
    return due.length === BATCH;
  }

  private async attempt(handler: DeliveryHandler, job: DueDelivery): Promise<void> {
    const delivery = await this.deliveries.awaitingAttempt(job.id, job.attempts);
    if (!delivery) return;
    const started = performance.now();
    const outcome = await this.receivers.attempt(handler.receiverOf?.(delivery), () =>
      this.outcomeOf(handler, delivery),
    );
    const durationMs = performance.now() - started;
    if (!outcome) {
      await this.deliveries.postpone(delivery, Math.random() * LONGEST_POSTPONEMENT_SECONDS);
    } else if (outcome.result !== 'retry') {
      await this.deliveries.recordAttempt(delivery, outcome, { status: outcome.result }, durationMs);
    } else if (!this.stopping.signal.aborted) {
      // An attempt that the shutdown cut off is not recorded: it is made again.
      const delay = handler.retryDelay(delivery.attempts + 1);
      const next =
        delay === undefined
          ? ({ status: 'failed' } as const)
          : ({ status: 'pending', retryInSeconds: Math.max(delay, outcome.retryAfterSeconds ?? 0) } as const);
      await this.deliveries.recordAttempt(delivery, outcome, next, durationMs);
    }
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
