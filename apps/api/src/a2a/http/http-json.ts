import type { Request } from 'express';
import { isObject, type JsonObject } from '#protocol';
import { type DomainError, type ErrorKind, invalidField } from '../../common/index.js';
import { type ErrorFormat, HTTP_STATUS } from '../../http/index.js';
import { errorDetails } from './protocol-errors.js';
import type { Wording } from './wording.js';

export const A2A_MEDIA_TYPE = 'application/a2a+json';
const PLAIN_JSON = 'application/json';

/** The names of `google.rpc.Code`. */
const STATUS_NAMES: Record<ErrorKind, string> = {
  invalid: 'INVALID_ARGUMENT',
  unauthenticated: 'UNAUTHENTICATED',
  forbidden: 'PERMISSION_DENIED',
  'not-found': 'NOT_FOUND',
  conflict: 'ABORTED',
  'too-large': 'INVALID_ARGUMENT',
  blocked: 'INVALID_ARGUMENT',
  'rate-limited': 'RESOURCE_EXHAUSTED',
  internal: 'INTERNAL',
  'upstream-failed': 'UNAVAILABLE',
  unavailable: 'UNAVAILABLE',
  'upstream-timeout': 'DEADLINE_EXCEEDED',
};

const FAILED_PRECONDITIONS = new Set([
  'TASK_NOT_CANCELABLE',
  'PUSH_NOTIFICATION_NOT_SUPPORTED',
  'UNSUPPORTED_OPERATION',
  'VERSION_NOT_SUPPORTED',
]);

/** An error as a `google.rpc.Status`. */
function statusError(error: DomainError): { status: number; body: object } {
  const [code, status] = FAILED_PRECONDITIONS.has(error.reason)
    ? [400, 'FAILED_PRECONDITION']
    : [HTTP_STATUS[error.kind], STATUS_NAMES[error.kind]];
  return { status: code, body: { error: { code, status, message: error.message, details: errorDetails(error) } } };
}

/** Version 1.0.0 of the specification asks for plain JSON and later ones for their own type, so the client decides. */
function mediaTypeFor(request: Request): string {
  const types = request.is(A2A_MEDIA_TYPE) ? [A2A_MEDIA_TYPE, PLAIN_JSON] : [PLAIN_JSON, A2A_MEDIA_TYPE];
  return request.accepts(types) || PLAIN_JSON;
}

export const httpJsonErrors: ErrorFormat = {
  serves: (request) => /^\/a\/(?!\.well-known)[^/?]+\/(?!\.well-known)[^?]/i.test(request.originalUrl),
  render: (error, request) => ({ ...statusError(error), contentType: mediaTypeFor(request) }),
};

export function httpJsonWording(request: Request): Wording {
  return {
    contentType: mediaTypeFor(request),
    result: (content) => content,
    failure: (error) => statusError(error).body,
  };
}

/** A query holds only text. Integers may be quoted in ProtoJSON too, which leaves a flag and an enum's number. */
function queryValue(name: string, value: unknown): unknown {
  if (value === '') return undefined;
  if (typeof value !== 'string') return value;
  if (/^include_?artifacts$/i.test(name) && /^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  return name === 'status' && /^\d$/.test(value) ? Number(value) : value;
}

/** An operation's parameters: those in the path, laid over the body or else the query. */
export function paramsOf(request: Request): JsonObject {
  const { handle: _handle, ...inPath } = request.params;
  if (request.method !== 'POST') {
    const query = Object.entries(request.query).map(([name, value]) => [name, queryValue(name, value)] as const);
    return { ...Object.fromEntries(query), task_id: undefined, ...inPath };
  }
  const body: unknown = request.body ?? {};
  if (!isObject(body)) throw invalidField('body', 'must be an object');
  return { ...body, task_id: undefined, ...inPath };
}
