import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database } from '#database';
import { Upkeep } from '../../common/index.js';
import type { FaultNote } from '../changing/item-draft.js';
import { type AlongWith, TaskChanges } from '../changing/task-changes.js';
import { endRest } from '../changing/transitions/index.js';
import { ANY_RESTING, RestsRepository } from './rests.repository.js';

const BATCH = 200;

/** Offers resting items again: one after each rest, and all once their answerer may have been mended. */
@Injectable()
export class Rests implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly rows: RestsRepository,
    private readonly changes: TaskChanges,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    this.upkeep.add({
      name: 'end rests',
      everyMs: 500,
      onlyIf: ANY_RESTING,
      everyProcess: true,
      run: () => this.endDue(),
    });
  }

  /** For a person's retry and a new listener. The items are ready when it resolves. */
  async endAll(agentId: string, alongWith?: AlongWith<void>): Promise<void> {
    await this.database.transaction(async (transaction) => {
      await this.rows.noteRetry(transaction, agentId);
      await alongWith?.(transaction);
    });
    while (await this.endDue(agentId));
  }

  /** For an answerer that is found broken without an item. */
  noteBroken(agentId: string, note: FaultNote): Promise<void> {
    return this.rows.noteFailure(agentId, note);
  }

  /** And for one that is found to work again. */
  noteMended(agentId: string): Promise<void> {
    return this.rows.noteSuccess(agentId);
  }

  private async endDue(onlyAgentId?: string): Promise<boolean> {
    const due = await this.rows.due(BATCH, onlyAgentId);
    await Promise.all(
      due.map(({ agentId, itemId }) =>
        this.changes.apply({ agentId, itemIds: [itemId] }, (drafts) => {
          const item = drafts.item(itemId);
          if (item) endRest(item);
        }),
      ),
    );
    return due.length === BATCH;
  }
}
