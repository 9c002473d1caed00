import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import { toDomainError } from '../../common/index.js';
import { ActivityMetrics } from './activity-metrics.js';
import { BacklogRepository } from './backlog.repository.js';

@Injectable()
export class MetricsService {
  private processMetrics: Registry | undefined;
  private reading: Promise<Registry> | undefined;

  constructor(
    private readonly activity: ActivityMetrics,
    private readonly backlog: BacklogRepository,
  ) {}

  /** In Prometheus's text format. Scrapes that overlap share one reading of the database. */
  async scrape(): Promise<string> {
    if (!this.processMetrics) {
      // They watch the event loop with a timer, which a server that nobody scrapes can do without.
      this.processMetrics = new Registry();
      collectDefaultMetrics({ register: this.processMetrics });
    }
    this.reading ??= this.readBacklog().finally(() => (this.reading = undefined));
    return Registry.merge([this.activity.registry, await this.reading, this.processMetrics]).metrics();
  }

  private async readBacklog(): Promise<Registry> {
    const registry = new Registry();
    const gauge = (name: string, help: string, ...labelNames: string[]) =>
      new Gauge({ name: `restante_${name}`, help, labelNames, registers: [registry] });
    const up = gauge('database_up', 'Whether the database answered this scrape.');
    try {
      const inbox = ['workspace', 'agent', 'state'];
      const depth = gauge('inbox_items', 'Open items in an inbox.', ...inbox);
      const age = gauge('inbox_oldest_item_seconds', "The age of an inbox's oldest open item.", ...inbox);
      for (const { items, oldestSeconds, ...labels } of await this.backlog.inboxes()) {
        depth.set(labels, items);
        age.set(labels, oldestSeconds);
      }

      const failing = gauge(
        'agent_failing_seconds',
        "How long an agent's answerer has been failing.",
        'workspace',
        'agent',
        'fault',
        'reason',
      );
      for (const { seconds, ...labels } of await this.backlog.failingAgents()) failing.set(labels, seconds);
      const pending = gauge('deliveries_pending', 'Deliveries that wait for an attempt.', 'kind');
      const pendingAge = gauge('deliveries_oldest_pending_seconds', 'The age of the oldest of those.', 'kind');
      for (const { kind, count, oldestSeconds } of await this.backlog.pendingDeliveries()) {
        pending.set({ kind }, count);
        pendingAge.set({ kind }, oldestSeconds);
      }

      const recent = gauge('deliveries_recent', 'Deliveries that ended in the last 5 minutes.', 'kind', 'status');
      for (const { count, ...labels } of await this.backlog.recentDeliveries()) recent.set(labels, count);

      const lag = await this.backlog.workerLagSeconds();
      gauge('worker_lag_seconds', 'How long a due delivery has waited for any worker.').set(lag);
      up.set(1);
    } catch (error) {
      // An outage is when the counters are wanted most.
      if (toDomainError(error).kind !== 'unavailable') throw error;
    }
    return registry;
  }
}
