import { LIMITS } from '#protocol';
import { DomainError } from '../common/index.js';

/** The same for a task that is somebody else's. */
export function taskNotFound(): DomainError {
  return new DomainError('not-found', 'TASK_NOT_FOUND', 'You have no task with that ID at this agent.');
}

export function unsupportedOperation(message: string): DomainError {
  return new DomainError('invalid', 'UNSUPPORTED_OPERATION', message);
}

export function taskFull(kind: 'invalid' | 'conflict', advice: string): DomainError {
  const limit = `${LIMITS.taskMessages} messages and ${LIMITS.taskBytes / 2 ** 20} MiB`;
  return new DomainError(kind, 'TASK_FULL', `The task is full: it holds ${limit}, with room to end. ${advice}`);
}
