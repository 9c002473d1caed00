import { type FailRequest, type Fault, LIMITS } from '#protocol';
import { errorMessage } from '../errors.js';
import type { SecretFilter } from './secret-filter.js';
import { JobStopped } from './types.js';

type Facts = Omit<FailRequest, 'leaseToken' | 'fault' | 'detail'>;

/** Thrown by a handler that knows whose fault its failure is. The agent's operators see the message. */
export class AgentFault extends Error {
  override readonly name = 'AgentFault';

  constructor(
    readonly fault: Fault,
    message: string,
    readonly facts: Facts = {},
  ) {
    super(message);
  }
}

export function faultReportOf(error: unknown, secrets: SecretFilter): Omit<FailRequest, 'leaseToken'> {
  const detail = secrets
    .text(errorMessage(error))
    .slice(0, LIMITS.faultDetailCharacters)
    .toWellFormed()
    .replaceAll('\0', '');
  if (!(error instanceof AgentFault)) {
    return { fault: 'unclear', reason: error instanceof JobStopped ? 'TIMEOUT' : 'HANDLER_THREW', detail };
  }
  const { retryAfterSeconds, text, reason, ...facts } = error.facts;
  const rest = retryAfterSeconds && Math.min(Math.ceil(retryAfterSeconds), LIMITS.retryAfterSeconds);
  const said = {
    text: text && secrets.text(text),
    reason: reason && secrets.text(reason) === reason ? reason : undefined,
  };
  return { ...facts, ...said, fault: error.fault, detail, retryAfterSeconds: rest };
}
