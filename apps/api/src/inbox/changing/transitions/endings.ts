import type { TaskState } from '#protocol';
import { storedState } from '../../../common/index.js';
import type { StoredMessage } from '../../../tasks/index.js';
import type { TaskDraft } from '../task-draft.js';
import type { Failure } from './inputs.js';
import { agentMessage, statusMessage, tellAgentToStop, tellCallingAgent } from './telling.js';

/** The caller's move, and the server's that finish a task. */

/** What the caller is told of a failure when the agent gives no words that it may see. */
export const AGENT_FAILED = {
  why: 'The agent could not answer this message.',
  reason: 'AGENT_FAILED',
} satisfies Failure;

export function cancel(task: TaskDraft): void {
  task.closeItems();
  task.log({ author: 'caller', state: 'TASK_STATE_CANCELED' });
  task.ending = { answered: false };
  tellAgentToStop(task, 'The caller canceled this task.');
}

export function fail(task: TaskDraft, { why, reason, stopsAgent, state = 'failed' }: Failure): void {
  task.closeItems();
  const message = statusMessage(why, reason);
  task.log({ author: 'server', state: storedState(state), message });
  task.ending = { answered: false };
  tellCallingAgent(task, state, message);
  if (stopsAgent) tellAgentToStop(task, why);
}

/** The task's time is up. A message that was not answered is kept for the operator, unless it was an invoke. */
export function expire(task: TaskDraft, why: string): void {
  const [item] = task.openItems;
  if (item && task.row.sender.kind !== 'key') {
    item.health = { fault: 'message', reason: 'TIME_LIMIT', detail: why };
    item.move('dead');
  }
  fail(task, { why, stopsAgent: true });
}

/** Finishes a task whose answer was in transit, and has `landed` in the caller's inbox or never can. Leaves any other alone. */
export function finishTransit(task: TaskDraft, landed: { state: TaskState; message: StoredMessage } | undefined): void {
  if (!task.row.answerInTransit) return;
  const undelivered = [{ text: 'The answer could not be delivered: the calling agent was deleted.' }];
  task.row.answerInTransit = false;
  task.log({ author: 'server', ...(landed ?? { state: 'TASK_STATE_FAILED', message: agentMessage(undelivered) }) });
  task.ending = { answered: landed !== undefined };
}
