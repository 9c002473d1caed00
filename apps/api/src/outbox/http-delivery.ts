import { findBlockedAddress, notReached, type OutboundClient } from '#outbound';
import { readRetryAfter } from '#protocol';
import { withinDeadline } from '../common/index.js';
import { ATTEMPT_SECONDS, type AttemptOutcome } from './delivery.js';

const MINUTE = 60;
const HOUR = 3600;
const RETRY_SECONDS = [5, 25, 2 * MINUTE, 10 * MINUTE, 30 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 10 * HOUR, 10 * HOUR];

/** Backs off over 30 hours, with up to 10% added so that a receiver's backlog does not return at once. */
export function httpRetryDelay(attempt: number): number | undefined {
  const seconds = RETRY_SECONDS[attempt - 1];
  return seconds === undefined ? undefined : seconds * (1 + Math.random() / 10);
}

export interface HttpPost {
  url: string;
  headers: Record<string, string>;
  body: string;
  /** The setting that would let this call reach a private address. */
  allowSetting: string;
}

/** One attempt at a POST. Only a 2xx is success, and 410 is final. The receiver's body is never read. */
export function postOnce(client: OutboundClient, post: HttpPost, stopping: AbortSignal): Promise<AttemptOutcome> {
  return withinDeadline(ATTEMPT_SECONDS * 1000, stopping, async (signal) => {
    try {
      const headers = { 'user-agent': 'Restante', ...post.headers };
      const response = await client.fetch(post.url, { method: 'POST', headers, body: post.body, signal });
      await response.body?.cancel();
      return outcomeOf(response);
    } catch (error) {
      const detail = signal.aborted ? `No answer within ${ATTEMPT_SECONDS} s.` : describeFailure(error, post);
      return { result: 'retry', detail };
    }
  });
}

function outcomeOf({ ok, status, headers }: Response): AttemptOutcome {
  if (ok) return { result: 'succeeded', httpStatus: status };
  if (status === 410) return { result: 'failed', httpStatus: status, detail: 'The receiver is gone for good.' };
  const asked = readRetryAfter(headers.get('retry-after'));
  return {
    result: 'retry',
    httpStatus: status,
    detail: status < 400 ? 'Redirects are not followed.' : `The receiver answered ${status}.`,
    retryAfterSeconds: asked && Math.min(asked, HOUR),
  };
}

function describeFailure(error: unknown, { allowSetting }: HttpPost): string {
  return findBlockedAddress(error)?.withAdvice(allowSetting) ?? notReached('The receiver', error);
}
