import { DomainError, notFound } from '../common/index.js';

const PAUSE_RETRY_SECONDS = 30;

export function agentNotFound(): DomainError {
  return new DomainError('not-found', 'AGENT_NOT_FOUND', 'No agent has that address.');
}

export function agentPaused(message: string): DomainError {
  return new DomainError('unavailable', 'AGENT_PAUSED', message, { retryAfterSeconds: PAUSE_RETRY_SECONDS });
}

export function leaseLost(): DomainError {
  return new DomainError(
    'conflict',
    'LEASE_LOST',
    'That lease is over: the item was given back, answered or leased again.',
  );
}

export function taskFinished(): DomainError {
  return new DomainError('conflict', 'TASK_FINISHED', 'The task is finished or canceled, and takes nothing more.');
}

export function deadItemNotFound(): DomainError {
  return notFound('item that was given up');
}

/** `what` has happened since the operator read the task. */
export function unseen(what: string): DomainError {
  return new DomainError('conflict', 'UNSEEN_MESSAGE', `${what} Read that first, then try again.`);
}

export function nothingToApprove(): DomainError {
  const message = "Nothing in this task waits for an approval. To answer an agent's question, hand the task back.";
  return new DomainError('conflict', 'NOTHING_TO_APPROVE', message);
}

export function approvalRequired(): DomainError {
  const message =
    "A person must approve this agent's outside messages or answers, and an invoke cannot wait for that. It cost nothing.";
  return new DomainError('forbidden', 'APPROVAL_REQUIRED', message);
}
