import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Tally, Upkeep } from '../../common/index.js';
import { InboxActivity, type Refusal } from '../../inbox/index.js';
import { RefusalsRepository } from './refusals.repository.js';

const KEEP_DAYS = 7;
const MAX_KEYS = 10_000;

/** Counts refusals by sender and reason. Anonymous callers count as one sender, so a flood adds one row. */
@Injectable()
export class RefusalCounter implements OnModuleInit, OnApplicationShutdown {
  private readonly tally = new Tally<Refusal>(MAX_KEYS);

  constructor(
    private readonly activity: InboxActivity,
    private readonly refusals: RefusalsRepository,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    this.activity.on('refused', (refusal) =>
      this.tally.add(`${refusal.agentId} ${refusal.callerId ?? ''} ${refusal.reason}`, refusal),
    );
    this.upkeep.add({
      name: 'write refusal counts',
      everyMs: 2000,
      everyProcess: true,
      run: () => this.flush(),
    });
    this.upkeep.add({
      name: 'delete old refusal counts',
      everyMs: 3_600_000,
      run: () => this.refusals.deleteQuietFor(KEEP_DAYS),
    });
  }

  onApplicationShutdown(): Promise<void> {
    return this.flush();
  }

  private flush(): Promise<void> {
    return this.tally.flush((rows) => this.refusals.add(rows));
  }
}
