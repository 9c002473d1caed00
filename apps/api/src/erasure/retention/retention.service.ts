import { Injectable, type OnModuleInit } from '@nestjs/common';
import { CLOSED_ITEM_STATES, Log, Upkeep } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { ErasingRepository } from '../../inbox/index.js';
import { RetentionRepository, type TaskPosition, type TaskRange } from './retention.repository.js';

const BATCH = 200;
const EVERY_MS = 600_000;

/** Deletes finished tasks past `RESTANTE_RETENTION_DAYS`, in passes over the agents that take one batch a step. */
@Injectable()
export class RetentionService implements OnModuleInit {
  constructor(
    private readonly settings: Settings,
    private readonly rows: RetentionRepository,
    private readonly inboxRows: ErasingRepository,
    private readonly upkeep: Upkeep,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    const days = this.settings.retentionDays;
    if (days === undefined) return;
    let pass = this.pass(days);
    this.upkeep.add({
      name: 'delete old tasks',
      everyMs: EVERY_MS,
      run: async () => {
        let more = false;
        try {
          more = !(await pass.next()).done;
          return more;
        } finally {
          if (!more) pass = this.pass(days);
        }
      },
    });
  }

  private async *pass(days: number): AsyncGenerator<void> {
    const before = await this.rows.cutOff(days);
    let tasks = 0;
    for (const agentId of await this.rows.agentIds()) {
      for (const range of await this.rows.finishedRanges(agentId, before)) tasks += yield* this.sweep(range, before);
      for (const state of CLOSED_ITEM_STATES) {
        for (let after: string | undefined = '0'; after !== undefined;) {
          after = await this.inboxRows.deleteOrphanedItems({ agentId, state, after }, before, BATCH);
          yield;
        }
      }
    }
    this.log[tasks > 0 ? 'info' : 'debug']('Deleted old tasks', { tasks, days });
  }

  /** It moves past the tasks that must stay, so that they hide no others. */
  private async *sweep(range: TaskRange, before: Date): AsyncGenerator<void, number> {
    let deleted = 0;
    for (let after: TaskPosition | undefined; ;) {
      const page = await this.rows.tasksMadeBefore(range, before, BATCH, after);
      after = page.at(-1);
      if (!after) return deleted;
      const taskIds = page.map((task) => task.id);
      deleted += await this.inboxRows.deleteTasks(taskIds, before);
      yield;
    }
  }
}
