import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Signals } from '#database';
import { Presence } from '../../agents/index.js';
import { Upkeep } from '../../common/index.js';
import { TaskChanges } from '../changing/task-changes.js';
import { expire, lapse } from '../changing/transitions/index.js';
import { EndingService } from '../ending.service.js';
import { ANY_ITEM_DUE, ANY_TIME_LIMIT, SweepsRepository } from './sweeps.repository.js';

const BATCH = 200;
const WEBHOOK_QUIET_SECONDS = 300;

/** What time alone does to an inbox. */
@Injectable()
export class InboxSweeps implements OnModuleInit {
  constructor(
    private readonly upkeep: Upkeep,
    private readonly sweeps: SweepsRepository,
    private readonly changes: TaskChanges,
    private readonly endings: EndingService,
    private readonly presence: Presence,
    private readonly signals: Signals,
  ) {}

  onModuleInit(): void {
    // In every role, so that polls get lapsed items back even while no worker runs.
    this.upkeep.add({
      name: 'offer overdue items',
      everyMs: 500,
      onlyIf: ANY_ITEM_DUE,
      everyProcess: true,
      run: () => this.offerOverdueItems(),
    });
    this.upkeep.add({ name: 'expire tasks', everyMs: 1000, onlyIf: ANY_TIME_LIMIT, run: () => this.expireTasks() });
    this.upkeep.add({
      name: 'wake missed polls',
      everyMs: 4000,
      everyProcess: true,
      run: () => this.wakeMissedPolls(),
    });
    this.upkeep.add({
      name: 'wake forgotten webhooks',
      everyMs: 60_000,
      run: () => this.sweeps.wakeForgottenWebhooks(WEBHOOK_QUIET_SECONDS),
    });
  }

  async failOpenTasks(agentId: string, why: string): Promise<void> {
    for (let taskIds; (taskIds = await this.sweeps.openTaskIds(agentId, BATCH)).length > 0;) {
      await Promise.all(taskIds.map((taskId) => this.callOff(agentId, taskId, why)));
    }
  }

  /** How many open tasks such a time limit would fail now, or as soon as the agent is resumed. */
  countExpiring(agentId: string, ttlSeconds: number): Promise<number> {
    return this.sweeps.countExpiring(agentId, ttlSeconds);
  }

  private async offerOverdueItems(): Promise<boolean> {
    const overdue = await this.sweeps.overdueItems(BATCH);
    await Promise.all(
      overdue.map(({ agentId, itemId }) =>
        this.changes.apply({ agentId, itemIds: [itemId] }, (drafts) => {
          const item = drafts.item(itemId);
          if (item?.row.overdue) lapse(drafts.taskOf(item), item);
        }),
      ),
    );
    return overdue.length === BATCH;
  }

  private async expireTasks(): Promise<boolean> {
    const expired = await this.sweeps.expiredTasks(BATCH);
    await Promise.all(
      expired.map(({ agentId, taskId, ttlSeconds }) =>
        this.changes.apply({ agentId, taskId }, (drafts) => {
          const task = drafts.task(taskId);
          const why = `The task expired: it was not finished within its time limit of ${ttlSeconds} s.`;
          if (task?.isOpen) expire(task, why);
        }),
      ),
    );
    return expired.length === BATCH;
  }

  private async wakeMissedPolls(): Promise<void> {
    const polling = this.presence.pollingHere();
    if (polling.length === 0) return;
    for (const agentId of await this.sweeps.agentsWithReadyItems(polling)) this.signals.raise(`inbox:${agentId}`);
  }

  private callOff(agentId: string, taskId: string, why: string): Promise<void> {
    return this.endings.fail(agentId, taskId, () => ({ why, stopsAgent: true }));
  }
}
