import type { IncomingMessage, ServerResponse } from 'node:http';
import { OverloadedError } from '#database';
import { LIMITS } from '#protocol';
import { DomainError } from '../common/index.js';
import { ByteBudget } from './byte-budget.js';

/** What it costs to keep a chunk, beside its bytes. A body can come one byte at a time. */
const CHUNK_BYTES = 256;

const arriving = new ByteBudget(128 * 1024 * 1024);

export function tooLarge(): DomainError {
  return new DomainError('too-large', 'REQUEST_TOO_LARGE', 'The request is over 1 MiB.');
}

/** Calls `refuse` as soon as the body is too large or has to make way. Returns the function that ends the watch. */
export function watchBody(
  request: IncomingMessage,
  response: ServerResponse,
  refuse: (error: Error) => void,
): () => void {
  const body = {
    evict() {
      response.setHeader('Connection', 'close');
      refuse(new OverloadedError());
    },
  };
  let received = 0;
  const count = (chunk: Buffer) => {
    // A few compressed bytes can fill the whole limit.
    const inflated = received === 0 && request.headers['content-encoding'] ? LIMITS.requestBytes : 0;
    received += chunk.length;
    if (received > LIMITS.requestBytes) refuse(tooLarge());
    else arriving.hold(body, chunk.length + CHUNK_BYTES + inflated);
  };
  request.on('data', count);
  return () => {
    request.off('data', count);
    arriving.release(body);
  };
}
