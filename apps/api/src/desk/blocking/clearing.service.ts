import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database } from '#database';
import { Upkeep } from '../../common/index.js';
import { EndingService, type Failure, SteppingInService } from '../../inbox/index.js';
import { ANY_CLEARING, type Clearing, ClearingsRepository } from './clearings.repository.js';

const BATCH = 200;
const SENDERS_A_ROUND = 100;
const IN_REQUEST_MS = 10_000;
/** A message that was let through just before may still be with moderation, and is stored after. */
const LINGER_SECONDS = 60;

const ENDINGS: Record<Clearing['cause'], Failure> = {
  blocked: {
    why: 'The task was rejected: this agent takes no messages from its sender.',
    reason: 'CALLER_NOT_ALLOWED',
  },
  deleted: { why: 'The task was rejected: its sender was deleted.', reason: 'CALLER_DELETED' },
};

/**
 * Clears away what a blocked or deleted sender left. The order to do so commits with the block or the deletion, so a
 * chore finishes whatever the request does not.
 */
@Injectable()
export class ClearingService implements OnModuleInit {
  constructor(
    private readonly rows: ClearingsRepository,
    private readonly endings: EndingService,
    private readonly steppingIn: SteppingInService,
    private readonly database: Database,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    this.upkeep.add({
      name: "clear senders' tasks",
      everyMs: 2000,
      onlyIf: ANY_CLEARING,
      run: () => this.clearPending(),
    });
  }

  /** Returns whether it came to the end, in the time that a request has. */
  async clearNow(clearings: Clearing[]): Promise<boolean> {
    const deadline = Date.now() + IN_REQUEST_MS;
    for (const clearing of clearings) {
      while (await this.clearSome(clearing)) if (Date.now() > deadline) return false;
    }
    return true;
  }

  private async clearPending(): Promise<boolean> {
    let more = false;
    for (const clearing of await this.rows.oldest(SENDERS_A_ROUND)) {
      if (await this.clearSome(clearing)) more = true;
      else await this.rows.removeIfOlder(clearing, LINGER_SECONDS);
    }
    return more;
  }

  /** Returns whether there was anything. */
  private async clearSome(clearing: Clearing): Promise<boolean> {
    const { agentId, cause } = clearing;
    const { taskIds, itemIds } = await this.rows.batchOf(clearing, BATCH);
    const rejection: Failure = { ...ENDINGS[cause], state: 'rejected', stopsAgent: true };
    await Promise.all(taskIds.map((taskId) => this.endings.fail(agentId, taskId, () => rejection)));
    if (itemIds.length > 0) {
      await this.database.transaction((transaction) => this.steppingIn.dismissAll(transaction, agentId, itemIds));
    }
    return taskIds.length + itemIds.length > 0;
  }
}
