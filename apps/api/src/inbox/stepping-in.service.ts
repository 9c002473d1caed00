import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import type { PersonsDecision, TaskState } from '#protocol';
import type { TaskKey } from '../tasks/index.js';
import { AcceptRepository } from './accepting/accept.repository.js';
import { AnswerFiles } from './answer-files.js';
import type { Drafts } from './changing/drafts.js';
import type { ItemDraft } from './changing/item-draft.js';
import { type AlongWith, TaskChanges } from './changing/task-changes.js';
import {
  closeResent,
  dismiss,
  handBack,
  type Reply,
  replyAsPerson,
  restore,
  revive,
  takeOver,
} from './changing/transitions/index.js';
import { deadItemNotFound } from './inbox-errors.js';
import { ItemsRepository } from './leasing/items.repository.js';
import { OutputScreen, type Records } from './screening/output-screen.js';

/** A task in the inbox of the agent that is named. Whoever calls has checked that. */
type AgentsTask = Pick<TaskKey, 'id' | 'agentId'>;

function deadItem(drafts: Drafts, itemId: string): ItemDraft {
  const item = drafts.item(itemId);
  if (item?.row.state !== 'dead') throw deadItemNotFound();
  return item;
}

/** What a person does in an agent's place, each with the caller's record of it. It works while the agent is paused, too. */
@Injectable()
export class SteppingInService {
  constructor(
    private readonly changes: TaskChanges,
    private readonly screen: OutputScreen,
    private readonly items: ItemsRepository,
    private readonly files: AnswerFiles,
    private readonly accepted: AcceptRepository,
  ) {}

  /** The record gets the state that the task had, and the event that holds the reply. */
  async reply(
    { id, agentId }: AgentsTask,
    given: Reply,
    seenSeq: number,
    records: Records<{ from: TaskState; seq: number }>,
  ): Promise<void> {
    const target = { agentId, taskId: id };
    await this.files.around(target, given, (stored) =>
      this.screen.apply(
        target,
        stored,
        (drafts) => {
          const task = drafts.openTask(id);
          const make = () => {
            const from = task.row.state;
            replyAsPerson(task, stored, seenSeq);
            return { from, seq: task.row.lastSeq };
          };
          return { to: task, make };
        },
        records,
      ),
    );
  }

  /** The record gets the event that says so, or undefined if a person has the task already. */
  async takeOver({ id, agentId }: AgentsTask, record: AlongWith<number | undefined>): Promise<void> {
    await this.changes.apply(
      { agentId, taskId: id },
      (drafts) => {
        const task = drafts.openTask(id);
        return takeOver(task) ? task.row.lastSeq : undefined;
      },
      record,
    );
  }

  /** The record gets the event that holds the decision. */
  async handBack(
    { id, agentId }: AgentsTask,
    decision: PersonsDecision,
    seenSeq: number,
    record: AlongWith<number>,
  ): Promise<void> {
    const itemIds = await this.items.stopOrdersOf(id);
    await this.changes.apply(
      { agentId, taskId: id, itemIds },
      (drafts) => {
        const stopOrders = itemIds.flatMap((itemId) => drafts.item(itemId) ?? []);
        return handBack(drafts.task(id), stopOrders, decision, seenSeq);
      },
      record,
    );
  }

  revive(transaction: Queryable, agentId: string, itemId: string): Promise<void> {
    return this.changes.applyIn(transaction, { agentId, itemIds: [itemId] }, (drafts) =>
      revive(deadItem(drafts, itemId)),
    );
  }

  dismiss(transaction: Queryable, agentId: string, itemId: string): Promise<void> {
    return this.changes.applyIn(transaction, { agentId, itemIds: [itemId] }, (drafts) =>
      dismiss(deadItem(drafts, itemId)),
    );
  }

  /** Those of the items that are still dead. */
  dismissAll(transaction: Queryable, agentId: string, itemIds: string[]): Promise<void> {
    return this.changes.applyIn(transaction, { agentId, itemIds }, (drafts) => {
      for (const item of itemIds.flatMap((id) => drafts.item(id) ?? [])) if (item.row.state === 'dead') dismiss(item);
    });
  }

  /** Returns false if the item was not dismissed. */
  async restore(transaction: Queryable, agentId: string, itemId: string): Promise<boolean> {
    let restored = false;
    await this.changes.applyIn(transaction, { agentId, itemIds: [itemId] }, (drafts) => {
      const item = drafts.item(itemId);
      restored = item !== undefined && restore(item);
    });
    return restored;
  }

  closeResent(transaction: Queryable, agentId: string, itemId: string): Promise<void> {
    return this.changes.applyIn(transaction, { agentId, itemIds: [itemId] }, (drafts) =>
      closeResent(deadItem(drafts, itemId)),
    );
  }

  /** After a failed task's message has started a new one: brings its thread along, and has the old task name the new. */
  carryOver(transaction: Queryable, resent: { taskId: string; eventSeq: number }, resentAs: string): Promise<void> {
    return this.accepted.carryOver(transaction, resent.taskId, resent.eventSeq, resentAs);
  }
}
