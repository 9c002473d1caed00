import { Injectable } from '@nestjs/common';
import { type Agent, ConditionsRepository, Presence } from '../../agents/index.js';
import { HOUR_MS } from './activity-counter.js';
import { CountsRepository, type Metric, type StepCount } from './counts.repository.js';
import { LoadRepository } from './load.repository.js';
import type { ActivityCounts, ActivityQuery, ActivityView, AgentStatus } from './overview.dto.js';
import { quantile } from './time-bands.js';

const RANGES = { day: { steps: 24, stepHours: 1 }, week: { steps: 28, stepHours: 6 } };

function summed(start: number, counts: StepCount[]): ActivityCounts {
  const of = (wanted: Metric) => counts.filter(({ metric }) => metric === wanted);
  const sum = (metric: Metric) => of(metric).reduce((total, { count }) => total + count, 0);
  return {
    start: new Date(start),
    accepted: sum('accepted'),
    refused: sum('refused'),
    answered: sum('answered'),
    failed: sum('failed'),
    medianMs: quantile(of('answered'), 0.5),
    p95Ms: quantile(of('answered'), 0.95),
  };
}

@Injectable()
export class OverviewService {
  constructor(
    private readonly loads: LoadRepository,
    private readonly counts: CountsRepository,
    private readonly presence: Presence,
    private readonly conditions: ConditionsRepository,
  ) {}

  async statusOf(agents: Agent[]): Promise<AgentStatus[]> {
    const ids = agents.map(({ id }) => id);
    const [loads, listening, conditions] = await Promise.all([
      this.loads.of(ids),
      this.presence.listening(ids),
      this.conditions.of(ids),
    ]);
    return agents.flatMap(({ id, handle, name, haltedAt, whoCanWrite, hourlyLimit, webhookUrl }, index) => {
      const [load, condition] = [loads[index], conditions.get(id)];
      const state = { listening: listening.has(id), paused: haltedAt !== null, hasWebhook: webhookUrl !== null };
      return load && condition ? Object.assign({ handle, name, whoCanWrite, hourlyLimit }, state, load, condition) : [];
    });
  }

  async activity(workspaceId: string, { range }: ActivityQuery): Promise<ActivityView> {
    const { steps, stepHours } = RANGES[range];
    const stepMs = stepHours * HOUR_MS;
    const start = (Math.floor(Date.now() / stepMs) - steps + 1) * stepMs;
    const counts = await this.counts.since(workspaceId, new Date(start), stepHours);
    return {
      total: summed(start, counts),
      steps: Array.from({ length: steps }, (_, index) =>
        summed(
          start + index * stepMs,
          counts.filter(({ step }) => step === index),
        ),
      ),
    };
  }
}
