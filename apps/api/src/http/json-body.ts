import { isUtf8 } from 'node:buffer';
import express, { type RequestHandler } from 'express';
import { LIMITS } from '#protocol';
import { DomainError } from '../common/index.js';
import { tooLarge, watchBody } from './arriving-bodies.js';

const parse = express.json({
  limit: LIMITS.requestBytes,
  strict: false,
  // Any type, since curl labels its bodies as forms. An empty body is no body, though the parser would make it `{}`.
  type: (request) => request.headers['content-length'] !== '0',
  verify(_request, _response, bytes) {
    if (!isUtf8(bytes)) throw new Error('not UTF-8');
  },
});

const unreadable = (message: string) => new DomainError('invalid', 'INVALID_JSON', message);

function refusalOf(error: unknown): DomainError {
  const type = error instanceof Error && 'type' in error ? error.type : undefined;
  switch (type) {
    case 'entity.too.large':
      return tooLarge();
    case 'entity.verify.failed':
    case 'charset.unsupported':
      return unreadable('The body must be JSON in UTF-8.');
    case 'encoding.unsupported':
      return unreadable('The Content-Encoding is not supported.');
    default:
      return unreadable('The body is not valid JSON.');
  }
}

/** What JSON can say but the server cannot give back as sent. */
function flawIn(value: unknown, depth: number): string | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : 'holds a number too large for a double';
  if (typeof value !== 'object' || value === null) return undefined;
  if (depth > LIMITS.nesting) return `is nested more than ${LIMITS.nesting} deep`;
  for (const child of Object.values(value)) {
    const flaw = flawIn(child, depth + 1);
    if (flaw) return flaw;
  }
  return undefined;
}

function refusalOfValue(body: unknown): DomainError | undefined {
  const flaw = flawIn(body, 1);
  return flaw === undefined ? undefined : new DomainError('invalid', 'INVALID_REQUEST', `The request ${flaw}.`);
}

/** The parser reads a refused body to its end before it says so, which an endless one never reaches. */
export const jsonBody: RequestHandler = (request, response, next) => {
  if (Number(request.headers['content-length']) > LIMITS.requestBytes) {
    next(tooLarge());
    return;
  }
  let settled = false;
  const settle = (refusal: Error | undefined) => {
    if (settled) return;
    settled = true;
    stopWatching();
    next(refusal);
  };
  const stopWatching = watchBody(request, response, settle);
  parse(request, response, (error: unknown) => settle(error ? refusalOf(error) : refusalOfValue(request.body)));
};
