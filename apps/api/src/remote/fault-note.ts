import type { AgentFault } from '#client';
import { hideLinkSecrets, LIMITS } from '#protocol';
import { withoutCredentials } from '../common/index.js';
import type { FaultReport } from '../inbox/index.js';

/** A relay's fault as the inbox stores it. Its words may be the other server's. */
export function noteOf({ fault, message, facts }: AgentFault): FaultReport {
  const { reason = 'RELAY_FAILED', retryAfterSeconds = 0 } = facts;
  const words = withoutCredentials(hideLinkSecrets(message)).slice(0, LIMITS.faultDetailCharacters);
  return {
    fault,
    reason: reason.toUpperCase(),
    detail: words.toWellFormed().replaceAll('\0', ''),
    retryAfterSeconds: Math.min(Math.ceil(retryAfterSeconds), LIMITS.retryAfterSeconds),
  };
}
