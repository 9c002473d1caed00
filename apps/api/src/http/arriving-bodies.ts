import type { IncomingMessage, ServerResponse } from 'node:http';
import { OverloadedError } from '#database';
import { LIMITS } from '#protocol';
import { DomainError } from '../common/index.js';
import { extendArrival } from './arrival.js';
import { ByteBudget, type Holder } from './byte-budget.js';

/** What it costs to keep a chunk, beside its bytes. A body can come one byte at a time. */
const CHUNK_BYTES = 256;

const plainBodies = new ByteBudget(128 * 1024 * 1024);
/** Apart, so that files cannot push messages out. */
const bodiesWithFiles = new ByteBudget(256 * 1024 * 1024);
const keptBodies = new WeakMap<IncomingMessage, Holder>();

/** How large one request's body may be. */
export interface BodyLimit {
  bytes: number;
  refusal(): Error;
}

export const PLAIN_LIMIT: BodyLimit = {
  bytes: LIMITS.requestBytes,
  refusal: () => new DomainError('too-large', 'REQUEST_TOO_LARGE', 'The request is over 1 MiB.'),
};

export const hasRoomForFiles = ({ bytes }: BodyLimit) => bytes > PLAIN_LIMIT.bytes;

/** Calls `refuse` as soon as the body is too large or has to make way. Returns the function that ends the watch. */
export function watchBody(
  request: IncomingMessage,
  response: ServerResponse,
  limit: BodyLimit,
  refuse: (error: Error) => void,
): () => void {
  const withFiles = hasRoomForFiles(limit);
  const budget = withFiles ? bodiesWithFiles : plainBodies;
  const body: Holder = {
    evict() {
      response.setHeader('Connection', 'close');
      refuse(new OverloadedError());
    },
  };
  let received = 0;
  const count = (chunk: Buffer) => {
    // A few compressed bytes can fill the whole limit.
    const inflated = received === 0 && request.headers['content-encoding'] ? limit.bytes : 0;
    received += chunk.length;
    if (withFiles) extendArrival(request);
    if (received > limit.bytes) refuse(limit.refusal());
    else budget.hold(body, chunk.length + CHUNK_BYTES + inflated);
  };
  request.on('data', count);
  return () => {
    request.off('data', count);
    if (!withFiles || response.destroyed) {
      budget.release(body);
      return;
    }
    // Files are in memory until they are stored, which takes longer than their arrival may.
    keptBodies.set(request, Object.assign(body, { stays: true }));
    response.once('close', () => budget.release(body));
  };
}

/** For a call that lasts long after its message is stored. */
export function forgetBody(request: IncomingMessage & { body: unknown }): void {
  request.body = undefined;
  const kept = keptBodies.get(request);
  if (kept) bodiesWithFiles.release(kept);
}
