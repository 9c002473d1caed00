import { Injectable } from '@nestjs/common';
import { isId } from '#protocol';
import { DomainError } from '../common/index.js';
import { type TaskKey, taskNotFound } from '../tasks/index.js';
import { type AlongWith, TaskChanges } from './changing/task-changes.js';
import type { LockedTask } from './changing/task-draft.js';
import { cancel, fail, type Failure } from './changing/transitions/index.js';

/** Ends tasks without their agent's word. */
@Injectable()
export class EndingService {
  constructor(private readonly changes: TaskChanges) {}

  async cancel({ id, agentId, callerId }: TaskKey): Promise<void> {
    if (!isId(id)) throw taskNotFound();
    const taskId = id.toLowerCase();
    await this.changes.apply({ agentId, taskId }, (drafts) => {
      const task = drafts.task(taskId);
      if (task?.row.agentId !== agentId || (task.row.callerId ?? callerId) !== callerId) throw taskNotFound();
      if (!task.isOpen)
        throw new DomainError('conflict', 'TASK_NOT_CANCELABLE', 'The task is finished or answered already.');
      cancel(task);
    });
  }

  /** Fails the task if `failureOf` gives a cause. Does nothing to one that is finished or answered. */
  async fail(
    agentId: string,
    taskId: string,
    failureOf: (task: Pick<LockedTask, 'state' | 'seen'>) => Failure | undefined,
    alongWith?: AlongWith<void>,
  ): Promise<void> {
    await this.changes.apply(
      { agentId, taskId },
      (drafts) => {
        const task = drafts.task(taskId);
        const failure = task?.isOpen && failureOf(task.row);
        if (failure) fail(task, failure);
        return Boolean(failure);
      },
      alongWith &&
        (async (transaction, failed) => {
          if (failed) await alongWith(transaction);
        }),
    );
  }
}
