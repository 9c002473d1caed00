import { randomUUID } from 'node:crypto';
import { IN_TROUBLE, type InboxItem, type Part, type TaskState } from '#protocol';
import type { StoredMessage } from '../../../tasks/index.js';
import { conversationKeyOf } from '../../notice.js';
import type { TaskDraft } from '../task-draft.js';

type ToldState = NonNullable<InboxItem['state']>;

export const agentMessage = (parts: Part[]): StoredMessage => ({ messageId: randomUUID(), role: 'ROLE_AGENT', parts });

/** `reason` names it for programs. */
export function statusMessage(text: string, reason: string | undefined): StoredMessage {
  return { ...agentMessage([{ text }]), metadata: reason === undefined ? undefined : { reason } };
}

/** Whether a task's status is still the notice of trouble that it was given. Only progress or a follow-up replaces that. */
export function showsTrouble({ row, openItems }: TaskDraft): boolean {
  return row.state === 'TASK_STATE_SUBMITTED' && openItems.every((item) => item.row.eventSeq !== row.statusSeq);
}

export function tellOfTrouble(task: TaskDraft): void {
  const text = `The agent is in trouble and has not answered yet. Your message is kept, as task ${task.row.id}, and will be tried again.`;
  task.log({ author: 'server', state: 'TASK_STATE_SUBMITTED', message: statusMessage(text, IN_TROUBLE) });
}

/** Puts a `canceled` item in the agent's inbox, if it has ever seen the task. */
export function tellAgentToStop(task: TaskDraft, why: string): void {
  const { id: taskId, agentId, contextId, sender: from, trust, lastSeq, seen } = task.row;
  if (!seen) return;
  const message: StoredMessage = { messageId: randomUUID(), role: 'ROLE_USER', parts: [{ text: why }] };
  const notice = { contextId, conversationKey: conversationKeyOf(task.row), from, message };
  task.notices.push({ id: randomUUID(), agentId, taskId, eventSeq: lastSeq, kind: 'canceled', trust, notice });
}

export function tellCallingAgent(task: TaskDraft, state: ToldState, message: StoredMessage, endsAs?: TaskState): void {
  const { id: taskId, callerId, sender, contextId, trust, lastSeq, agent, agentId, parentTaskId } = task.row;
  if (sender.kind !== 'agent' || callerId === null) return;
  const notice = {
    contextId,
    // Seen from the caller's side, where the answering agent is the other party.
    conversationKey: conversationKeyOf({ id: taskId, agentId: callerId, callerId: agentId, contextId }),
    from: { kind: 'agent', handle: agent.handle, workspace: agent.workspace } as const,
    message,
    state,
    parentTaskId: parentTaskId ?? undefined,
  };
  task.answers.push({ item: { agentId: callerId, taskId, eventSeq: lastSeq, kind: 'answer', trust, notice }, endsAs });
}
