import type { TaskUpdate } from '#protocol';
import { statusOf } from './fold-task.js';
import type { TaskEvent, TaskPlace } from './task-event.js';

export type DatedEvent = TaskEvent & { at: string };

/** A final answer on its way to a calling agent. The status that ends the task says it again. */
function isAnswerInTransit({ state, inHistory, author, message }: DatedEvent): boolean {
  const isHoldStatus = message?.metadata?.reason !== undefined;
  return state === 'TASK_STATE_WORKING' && (inHistory || author === 'server') && !isHoldStatus;
}

/** An event as streams and pushes tell it. The status comes last, because a reader stops at a final one. */
export function updatesOf(task: TaskPlace, event: DatedEvent): TaskUpdate[] {
  const about = { taskId: task.id, contextId: task.contextId };
  const updates: TaskUpdate[] = (event.artifacts ?? []).map((change) => ({ artifactUpdate: { ...about, ...change } }));
  if (event.state) {
    const status = statusOf(task, event.state, isAnswerInTransit(event) ? undefined : event, event.at);
    updates.push({ statusUpdate: { ...about, status } });
  }
  return updates;
}
