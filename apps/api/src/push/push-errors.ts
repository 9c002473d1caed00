import { LIMITS } from '#protocol';
import { DomainError } from '../common/index.js';

export function pushNotSupported(message: string): DomainError {
  return new DomainError('invalid', 'PUSH_NOTIFICATION_NOT_SUPPORTED', message);
}

/** Why a task takes no push config, as the database says it. */
export function pushRefusal(why: 'push-anonymous' | 'push-full'): DomainError {
  if (why === 'push-anonymous')
    return pushNotSupported('A task that was started without a token takes no push config.');
  const message = `The task has its limit of ${LIMITS.pushConfigs} push configs. Delete or replace one.`;
  return new DomainError('invalid', 'TOO_MANY_PUSH_CONFIGS', message);
}
