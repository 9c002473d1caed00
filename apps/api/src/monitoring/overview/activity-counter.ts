import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Tally, Upkeep } from '../../common/index.js';
import { InboxActivity } from '../../inbox/index.js';
import { type Counted, CountsRepository, type Metric } from './counts.repository.js';
import { bandOf } from './time-bands.js';

export const HOUR_MS = 3_600_000;
const KEEP_DAYS = 8;
const MAX_KEYS = 50_000;

/** Counts what the inbox does, for the charts. A crash loses at most the last two seconds of counts. */
@Injectable()
export class ActivityCounter implements OnModuleInit, OnApplicationShutdown {
  private readonly tally = new Tally<Counted>(MAX_KEYS);

  constructor(
    private readonly activity: InboxActivity,
    private readonly counts: CountsRepository,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    this.activity.on('accepted', ({ agentId }) => this.count(agentId, 'accepted'));
    this.activity.on('refused', ({ agentId }) => this.count(agentId, 'refused'));
    this.activity.on('finished', ({ agentId, state, answered, seconds }) => {
      if (state === 'TASK_STATE_FAILED') this.count(agentId, 'failed');
      else if (answered) this.count(agentId, 'answered', bandOf(seconds));
    });
    this.upkeep.add({
      name: 'write activity counts',
      everyMs: 2000,
      everyProcess: true,
      run: () => this.flush(),
    });
    this.upkeep.add({
      name: 'delete old activity counts',
      everyMs: HOUR_MS,
      run: () => this.counts.deleteOlderThan(KEEP_DAYS),
    });
  }

  onApplicationShutdown(): Promise<void> {
    return this.flush();
  }

  private count(agentId: string, metric: Metric, band = 0): void {
    const hour = Math.floor(Date.now() / HOUR_MS);
    this.tally.add(`${agentId} ${hour} ${metric} ${band}`, { agentId, hour, metric, band });
  }

  private flush(): Promise<void> {
    return this.tally.flush((rows) => this.counts.add(rows));
  }
}
