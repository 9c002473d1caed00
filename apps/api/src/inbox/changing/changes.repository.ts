import { Injectable } from '@nestjs/common';
import { onlyRow, type Queryable } from '#database';
import { Drafts, type LockedRows } from './drafts.js';

const LOCK_TASKS = { name: 'lock-tasks', text: 'SELECT lock_tasks($1, $2) AS locked' };
const WRITE_CHANGES = { name: 'write-task-changes', text: 'SELECT write_task_changes($1, $2)' };

/** What to lock: a task with its open items, and items with the tasks that they ask for. IDs are in lower case. */
export interface ChangeTarget {
  agentId: string;
  taskId?: string;
  itemIds?: string[];
}

@Injectable()
export class ChangesRepository {
  async lock(transaction: Queryable, targets: ChangeTarget[]): Promise<Drafts> {
    const taskIds = targets.flatMap((target) => target.taskId ?? []);
    const itemIds = targets.flatMap((target) => target.itemIds ?? []);
    return new Drafts(onlyRow(await transaction.query<{ locked: LockedRows }>(LOCK_TASKS, [taskIds, itemIds])).locked);
  }

  async write(transaction: Queryable, drafts: Drafts): Promise<void> {
    const changes = drafts.toWrite();
    if (changes) await transaction.query(WRITE_CHANGES, [JSON.stringify(changes), drafts.now]);
  }
}
