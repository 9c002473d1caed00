import { failureCodeOf, findBlockedAddress } from '#outbound';
import type { Fault } from '#protocol';
import { readRetryAfter } from '#protocol';
import type { Endpoint } from './endpoint.js';
import { type ServiceError, serviceErrorOf } from './service-error.js';

const DETAIL_CHARACTERS = 300;
/** This many characters of a key in a row count as quoting it. */
const KEY_PIECE = 8;

// Services agree on no status or code for these, so their words count too.
const TOO_LONG =
  /context[ _](length|size|window)|maximum model length|(prompt|input) is too long|input token count|max_tokens must be at least 1|max_new_tokens` must be/i;
const CONTENT_REFUSED = /content[ _](filter|policy|management policy)|\bflagged\b|invalid_prompt/i;
const IMAGE_REFUSED = /image|vision|multi-?modal|content.{0,30}must be a string/i;
const ACCOUNT_REFUSED = /api[ _]key|credit balance/i;

export const CONTEXT_FULL = 'CONTEXT_FULL';

/** Why a call to an OpenAI-compatible service failed. */
export interface EndpointFault {
  whose: Exclude<Fault, 'silent'>;
  /** A name for programs and metrics, such as `HTTP_401`. */
  reason: string;
  /** Ends a sentence about the service, and is safe to show to anybody. */
  what: string;
  /** For operators. It holds no credential. */
  detail?: string;
  /** Whether `detail` is the service's and not ours. */
  quotesService?: boolean;
  /** Whether the same call could work in a few seconds. */
  passing?: boolean;
  httpStatus?: number;
  retryAfterSeconds?: number;
}

export const MALFORMED: EndpointFault = { whose: 'unclear', reason: 'MALFORMED_REPLY', what: 'sent a malformed reply' };
export const CUT_OFF: EndpointFault = { whose: 'unclear', reason: 'CUT_OFF', what: 'sent a reply that was cut off' };
export const TOO_LARGE: EndpointFault = {
  whose: 'message',
  reason: 'TOO_LARGE',
  what: 'sent a reply that is too large',
};

const IMAGE_NOT_READ: EndpointFault = {
  whose: 'message',
  reason: 'IMAGE_REFUSED',
  what: 'cannot read the image in this message',
  passing: false,
};

/** A service's words, fit to be stored and shown. Services quote a key whole, in part, or with its middle starred out. */
export function quoted(words: string, { apiKey }: Endpoint): string | undefined {
  const holdsKey = (word: string) =>
    word.includes('***') ||
    Array.from({ length: word.length - KEY_PIECE + 1 }, (_, at) => word.slice(at, at + KEY_PIECE)).some((piece) =>
      apiKey?.includes(piece),
    );
  const hidden = '(its API key)';
  const safe = apiKey
    ? words.replaceAll(apiKey, hidden).replace(/\S+/g, (word) => (holdsKey(word) ? hidden : word))
    : words;
  return (
    safe
      .slice(0, DETAIL_CHARACTERS)
      .replace(/\p{Cc}/gu, ' ')
      .toWellFormed() || undefined
  );
}

function blame(error: ServiceError): Pick<EndpointFault, 'whose' | 'reason'> {
  const { status } = error;
  const reason = status === undefined ? 'SERVICE_ERROR' : `HTTP_${status}`;
  if (status !== undefined && (status < 400 || [401, 402, 404, 405, 429].includes(status))) {
    return { whose: 'answerer', reason };
  }
  const broke = status !== undefined && status >= 500;
  if (status === 413 || error.mentions(TOO_LONG)) return { whose: broke ? 'unclear' : 'message', reason: CONTEXT_FULL };
  if (broke) return { whose: 'unclear', reason };
  if (error.mentions(ACCOUNT_REFUSED)) return { whose: 'answerer', reason };
  // A 403 can also say that an account was flagged.
  if (error.mentions(CONTENT_REFUSED) && !error.mentions(/\b(account|organization)\b/i)) {
    return { whose: 'message', reason: 'CONTENT_REFUSED' };
  }
  // A bare 400 is as often a wrong setting as a wrong message.
  return { whose: status === 403 ? 'answerer' : 'unclear', reason };
}

function reportedFault(error: ServiceError, endpoint: Endpoint): EndpointFault {
  const { status, refusal } = error;
  const blamed = blame(error);
  const what = refusal ? `answered HTTP ${refusal.status}` : 'reported an error in its reply';
  return {
    ...blamed,
    what: blamed.reason === CONTEXT_FULL ? `${what}, as its context is too small for the message` : what,
    // A refusal of a key may quote too little of it to be recognised.
    detail: status === 401 ? 'Check its API key.' : quoted(error.words, endpoint),
    quotesService: true,
    passing: blamed.whose !== 'message' && (status === undefined || status === 408 || status === 429 || status >= 500),
    httpStatus: refusal?.status,
    retryAfterSeconds: readRetryAfter(refusal?.retryAfter),
  };
}

export async function faultOf(error: unknown, endpoint: Endpoint, sentImages = false): Promise<EndpointFault> {
  const { APIConnectionError } = await import('openai');
  const blocked = findBlockedAddress(error);
  if (blocked) {
    return {
      whose: 'answerer',
      reason: 'ADDRESS_REFUSED',
      what: 'is at an address that this server may not call',
      detail: blocked.withAdvice(),
    };
  }
  if (error instanceof APIConnectionError) {
    const detail = failureCodeOf(error.cause);
    return { whose: 'answerer', reason: 'UNREACHABLE', what: 'could not be reached', detail, passing: true };
  }
  const reported = await serviceErrorOf(error);
  if (reported) {
    const fault = reportedFault(reported, endpoint);
    // llama.cpp says so with a 500, which would otherwise keep the message resting for days.
    const refusesImage =
      sentImages && [400, 404, 415, 422, 500].includes(reported.status ?? 0) && reported.mentions(IMAGE_REFUSED);
    return refusesImage ? { ...fault, ...IMAGE_NOT_READ } : fault;
  }
  if (error instanceof RangeError) return TOO_LARGE;
  return failureCodeOf(error) ? CUT_OFF : MALFORMED;
}

export function describeFault(service: string, { what, detail }: EndpointFault): string {
  return detail === undefined ? `${service} ${what}.` : `${service} ${what}: ${detail}`;
}
