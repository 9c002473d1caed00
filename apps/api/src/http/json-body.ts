import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import express, { type RequestHandler } from 'express';
import { LIMITS } from '#protocol';
import { DomainError } from '../common/index.js';
import { inviteBody } from './arrival.js';
import { type BodyLimit, hasRoomForFiles, PLAIN_LIMIT, watchBody } from './arriving-bodies.js';

/** The routes whose body is a file, which they read themselves. */
const UPLOAD = /^\/(a\/[^/]+|api\/v1\/(inbox\/[^/]+|agents\/[^/]+(\/tasks\/[^/]+)?))\/files\/?$/i;
/** Another server's push holds its whole task, files and all, and must get through unread. */
const REMOTE_PUSH = /^\/api\/v1\/remote-pushes\//i;
/** A part's bytes, in A2A 1.0 and in 0.3. */
const INLINE_FILE = /"(?:raw|bytes)"\s*:\s*"([^"]*)/g;

/** Base64 is a third longer. Some encoders also escape each slash, which is one character in 64. */
export const BODY_WITH_FILES_BYTES = Math.ceil(((LIMITS.inlineFileBytes * 4) / 3) * (1 + 1 / 32)) + LIMITS.requestBytes;

/** Parsing one long string is quick, but megabytes of anything else would stall the process. */
function isMostlyFiles(bytes: Buffer): boolean {
  let inFiles = 0;
  for (const { 0: whole, 1: content = '', index } of bytes.toString('latin1').matchAll(INLINE_FILE)) {
    inFiles += content.length;
    if (index + whole.length - inFiles > LIMITS.requestBytes) return false;
  }
  return bytes.length - inFiles <= LIMITS.requestBytes;
}

const parserFor = (limit: number) =>
  express.json({
    limit,
    strict: false,
    // Any type, since curl labels its bodies as forms. An empty body is no body, though the parser would make it `{}`.
    type: (request) => request.headers['content-length'] !== '0',
    verify(_request, _response, bytes) {
      if (!isUtf8(bytes)) throw new Error('not UTF-8');
      if (bytes.length > LIMITS.requestBytes && !isMostlyFiles(bytes)) {
        throw Object.assign(new Error('too much besides files'), { type: 'entity.too.large' });
      }
    },
  });

const [parsePlain, parseWithFiles] = [parserFor(PLAIN_LIMIT.bytes), parserFor(BODY_WITH_FILES_BYTES)];
const limits = new WeakMap<IncomingMessage, BodyLimit>();

/** For a middleware that comes before `jsonBody`. */
export function setBodyLimit(request: IncomingMessage, limit: BodyLimit): void {
  limits.set(request, limit);
}

const unreadable = (message: string) => new DomainError('invalid', 'INVALID_JSON', message);

function refusalOf(error: unknown, limit: BodyLimit): Error {
  const type = error instanceof Error && 'type' in error ? error.type : undefined;
  switch (type) {
    case 'entity.too.large':
      return limit.refusal();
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
export function flawIn(value: unknown, depth: number): string | undefined {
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
  if (UPLOAD.test(request.path) || REMOTE_PUSH.test(request.path)) {
    next();
    return;
  }
  const limit = limits.get(request) ?? PLAIN_LIMIT;
  if (Number(request.headers['content-length']) > limit.bytes) {
    next(limit.refusal());
    return;
  }
  let settled = false;
  const settle = (refusal: Error | undefined) => {
    if (settled) return;
    settled = true;
    stopWatching();
    next(refusal);
  };
  inviteBody(request);
  const stopWatching = watchBody(request, response, limit, settle);
  const parse = hasRoomForFiles(limit) ? parseWithFiles : parsePlain;
  parse(request, response, (error: unknown) => settle(error ? refusalOf(error, limit) : refusalOfValue(request.body)));
};
