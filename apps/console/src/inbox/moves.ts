import type { Agent } from '../agent/agent.js';
import { answerOf, api, ApiError, type Schemas } from '../api/client.js';
import type { Upload } from '../files/attachments.js';
import type { Thread } from './thread.js';

/** What a person does to a task. */
export type Move =
  | { verb: 'take-over' }
  | { verb: 'approve'; text?: string; note?: string }
  | { verb: 'hand-back'; note?: string; approved?: boolean }
  | { verb: 'reply'; text: string; state: Schemas['OperatorReply']['state']; files?: Upload[] };

function call({ handle }: Agent, task: Thread, move: Move): Promise<unknown> {
  const params = { path: { handle, id: task.id } };
  const seenSeq = task.events.at(-1)?.seq;
  switch (move.verb) {
    case 'take-over':
      return answerOf(api.POST('/api/v1/agents/{handle}/tasks/{id}/take-over', { params }));
    case 'approve': {
      const body = { text: move.text, note: move.note, seenSeq };
      return answerOf(api.POST('/api/v1/agents/{handle}/tasks/{id}/approve', { params, body }));
    }
    case 'hand-back': {
      const body = { note: move.note, approved: move.approved, seenSeq };
      return answerOf(api.POST('/api/v1/agents/{handle}/tasks/{id}/hand-back', { params, body }));
    }
    case 'reply': {
      const body = { text: move.text, files: move.files, state: move.state, seenSeq };
      return answerOf(api.POST('/api/v1/agents/{handle}/tasks/{id}/reply', { params, body }));
    }
  }
}

/** Makes a move on the task as it was on screen. If the task has moved on, this returns the server's reason. */
export async function makeMove(agent: Agent, task: Thread, move: Move): Promise<string | null> {
  try {
    await call(agent, task, move);
    return null;
  } catch (error) {
    if (error instanceof ApiError && error.status === 409) return error.message;
    throw error;
  }
}

export function outcomeOf(move: Move): string {
  if (move.verb === 'take-over') return 'You have taken it over';
  if (move.verb === 'approve') return move.text === undefined ? 'Approved' : 'Approved with your changes';
  if (move.verb === 'reply') return move.state === 'rejected' ? 'Rejected' : 'Your reply is sent';
  return move.approved === undefined ? 'Handed back to the agent' : move.approved ? 'Approved' : 'Declined';
}
