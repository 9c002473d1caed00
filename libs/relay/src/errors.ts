import { A2AError } from '@a2a-js/sdk/errors';
import { AgentFault, errorMessage, hasCode, RestanteError } from '#client';
import { isObject } from '#protocol';

/** The SDK has one name for the first three, though only the third is about the message. */
const REASON_BY_CODE: Record<number, string> = {
  [-32600]: 'INVALID_REQUEST',
  [-32601]: 'METHOD_NOT_FOUND',
  [-32602]: 'INVALID_PARAMS',
  [-32700]: 'INVALID_REQUEST',
  [-32001]: 'TASK_NOT_FOUND',
  [-32002]: 'TASK_NOT_CANCELABLE',
  [-32004]: 'UNSUPPORTED_OPERATION',
  [-32005]: 'CONTENT_TYPE_NOT_SUPPORTED',
  [-32008]: 'EXTENSION_SUPPORT_REQUIRED',
  [-32009]: 'VERSION_NOT_SUPPORTED',
};

/** ADK's server gives these the code of an internal error, so only their words tell them apart. */
const REASON_BY_WORDS: [RegExp, string][] = [
  [/^Task not found\b/, 'TASK_NOT_FOUND'],
  [/^Task (not cancelable|cancellation is not supported)\b/, 'TASK_NOT_CANCELABLE'],
];

function reasonOf(code: number, message: unknown): string {
  return REASON_BY_CODE[code] ?? REASON_BY_WORDS.find(([words]) => words.test(String(message)))?.[1] ?? 'SERVER_ERROR';
}

/** Nothing at that URL takes A2A calls. */
export const WRONG_PLACE = ['UNREACHABLE', 'NOT_A2A', 'HTTP_404', 'HTTP_405', 'HTTP_501'];
export const WRONG_VERSION = ['METHOD_NOT_FOUND', 'VERSION_NOT_SUPPORTED'];
/** The call was not acted on, which may be the fault of its version or of its message. */
export const NOT_UNDERSTOOD = ['INVALID_REQUEST', 'UNSUPPORTED_OPERATION', 'HTTP_400', 'HTTP_422'];
/** Said of the caller, whatever the message is. */
export const TURNED_AWAY = ['HTTP_401', 'HTTP_402', 'HTTP_403', 'HTTP_429'];

/** What a Restante server says of the message, whatever its HTTP status. */
export const RESTANTES_REFUSALS = ['LOOP_LIMIT', 'INPUT_BLOCKED', 'OUTPUT_BLOCKED', 'FILE_TOO_LARGE'];
const RESTANTES_PAUSES = [
  'AGENT_PAUSED',
  'ISSUER_UNAVAILABLE',
  'MODERATION_UNAVAILABLE',
  'DATABASE_UNAVAILABLE',
  'OVERLOADED',
];

const ANSWERERS = [
  ...[...WRONG_PLACE, ...WRONG_VERSION, ...TURNED_AWAY, ...RESTANTES_PAUSES],
  ...['REDIRECTED', 'EXTENSION_SUPPORT_REQUIRED'],
];
const MESSAGES = ['INVALID_PARAMS', 'CONTENT_TYPE_NOT_SUPPORTED', 'HTTP_413', ...RESTANTES_REFUSALS];

/** The A2A error in a response's body, in the form of JSON-RPC or of either version's HTTP+JSON. */
export function errorInBody(body: unknown, retryAfterSeconds?: number): RestanteError | undefined {
  const error = isObject(body) && isObject(body.error) ? body.error : body;
  if (!isObject(error) || typeof error.code !== 'number') return undefined;
  const details = error.details ?? error.data;
  const named = Array.isArray(details) ? details.filter(isObject).find(({ reason }) => reason)?.reason : undefined;
  const isTelling = [...RESTANTES_REFUSALS, ...RESTANTES_PAUSES].includes(String(named));
  const reason = error.code < 0 && !isTelling ? reasonOf(error.code, error.message) : named;
  if (typeof reason !== 'string' || !/^\w{1,50}$/.test(reason)) return undefined;
  const message = typeof error.message === 'string' && error.message ? error.message : reason;
  return new RestanteError(reason, message, { retryAfterSeconds });
}

/** An error that arrives inside a stream is wrapped once more by the SDK. */
export function fromSdk(error: unknown): unknown {
  const cause = error instanceof Error && error.cause instanceof A2AError ? error.cause : error;
  if (!(cause instanceof A2AError)) return error;
  const code = 'envelopeCode' in cause ? cause.envelopeCode : undefined;
  // Without a code, this is the SDK's own complaint about the answer, and no refusal of the message.
  const reason = cause.reason === 'INVALID_PARAMS' ? 'INVALID_AGENT_RESPONSE' : cause.reason;
  return errorInBody({ code, message: cause.message }) ?? new RestanteError(reason, cause.message, { cause });
}

export function answerersFault({ code, message, retryAfterSeconds }: RestanteError): AgentFault {
  return new AgentFault('answerer', message, { reason: code, retryAfterSeconds });
}

/** Decides whose fault a failure is. */
export function faultOf(error: unknown): AgentFault {
  if (error instanceof AgentFault) return error;
  if (!(error instanceof RestanteError))
    return new AgentFault('unclear', errorMessage(error), { reason: 'RELAY_FAILED' });
  const { code: reason, message, retryAfterSeconds } = error;
  if (MESSAGES.includes(reason)) {
    // The server's words may quote the message, so they go to its sender and not into a log.
    const text = reason === 'HTTP_413' ? 'The message is too large for the agent.' : message;
    return new AgentFault('message', `The server refused the message (${reason}).`, {
      reason,
      text,
      state: 'rejected',
    });
  }
  if (WRONG_VERSION.includes(reason)) {
    return new AgentFault('answerer', `The server takes the call in neither A2A 1.0 nor 0.3: ${message}`, { reason });
  }
  if (hasCode(error, ...ANSWERERS)) return answerersFault(error);
  return new AgentFault('unclear', message, { reason, retryAfterSeconds });
}
