import type { TaskState } from '#protocol';
import { DomainError } from '../../common/index.js';
import { approvalRequired } from '../../inbox/index.js';
import { moderationUnavailable } from '../../moderation/index.js';
import type { TaskEvent } from '../../tasks/index.js';
import { agentFailed, agentTimedOut } from '../invoke-errors.js';
import { INVOKE_LIMITS } from '../invoke-limits.js';

const QUOTED_LENGTH = 1000;

/** The reason with which an unleased invoke's task fails. */
export const WITHDRAWN = 'WITHDRAWN';
export const WHY_WITHDRAWN = `The agent did not take the call within ${INVOKE_LIMITS.waitSeconds} s. It was withdrawn, and cost nothing.`;

/** How an invocation ended, as stored. */
export type Outcome =
  { text: string } | { error: Pick<DomainError, 'kind' | 'reason' | 'message' | 'extra'>; withdrawn?: boolean };

export interface TaskStatusEvent extends Pick<TaskEvent, 'author' | 'message'> {
  state: TaskState;
}

export function refusedWith({ kind, reason, message, extra }: DomainError): Outcome {
  return { error: { kind, reason, message, extra } };
}

export function withdrawal(): Outcome {
  return { ...refusedWith(agentTimedOut(WHY_WITHDRAWN)), withdrawn: true };
}

/** Whether a repeat gets this outcome again, as opposed to running afresh. */
export function stands(outcome: Outcome): boolean {
  return 'text' in outcome || outcome.error.kind === 'blocked';
}

export function textOf(outcome: Outcome): string {
  if ('text' in outcome) return outcome.text;
  const { kind, reason, message, extra } = outcome.error;
  throw new DomainError(kind, reason, message, extra);
}

/** What a finished task means for its caller. The agent's words in it have passed moderation. */
export function outcomeOf({ state, author, message }: TaskStatusEvent): Outcome {
  const text = message?.parts.flatMap((part) => part.text ?? []).join('\n') ?? '';
  if (state === 'TASK_STATE_COMPLETED') {
    if (author === 'agent' && text.trim() !== '') return { text };
    return refusedWith(agentFailed('The agent finished without any text.'));
  }
  if (author !== 'server') {
    const said = text.slice(0, QUOTED_LENGTH).toWellFormed().trim();
    return refusedWith(agentFailed(`The agent gave no answer${said ? `: ${said}` : '.'}`));
  }
  switch (message?.metadata?.reason) {
    case WITHDRAWN:
      return withdrawal();
    case 'APPROVAL_REQUIRED':
      return { ...refusedWith(approvalRequired()), withdrawn: true };
    case 'OUTPUT_BLOCKED':
      return refusedWith(new DomainError('blocked', 'OUTPUT_BLOCKED', text));
    case 'MODERATION_UNAVAILABLE':
      return refusedWith(moderationUnavailable());
    case 'AGENT_TIMEOUT':
      return refusedWith(agentTimedOut(text));
    default:
      return refusedWith(agentFailed(text));
  }
}
