import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Request } from 'express';

const ARRIVAL_MS = 30_000;

/** On the request, not in a WeakMap, whose entries keep every request alive until a full collection. */
type TimedRequest = IncomingMessage & { arrivalDeadline?: NodeJS.Timeout };

function cutOff({ complete, socket }: IncomingMessage, response: ServerResponse): void {
  if (complete) return;
  if (socket.writable && !response.headersSent)
    socket.write('HTTP/1.1 408 Request Timeout\r\nConnection: close\r\n\r\n');
  socket.destroy();
}

/** Gives a body 30 s to arrive. Node's own limit is one for all requests, and a file may need longer. */
export function limitArrival(request: TimedRequest, response: ServerResponse, next: () => void): void {
  const { headers } = request;
  if (headers['content-length'] !== undefined || headers['transfer-encoding'] !== undefined) {
    const deadline = setTimeout(cutOff, ARRIVAL_MS, request, response).unref();
    request.arrivalDeadline = deadline;
    request.on('close', () => clearTimeout(deadline));
  }
  next();
}

/** Starts the 30 s again. */
export function extendArrival(request: TimedRequest): void {
  request.arrivalDeadline?.refresh();
}

/** A client that asks first, as curl does for a large body, sends nothing until now. So a refusal costs it no upload. */
export function inviteBody({ headers, res }: Request): void {
  if (headers.expect !== undefined) res?.writeContinue();
}

/** A body that takes as long as it needs, while its bytes keep arriving. */
export async function* streamedBody(request: Request): AsyncGenerator<Buffer> {
  inviteBody(request);
  try {
    // A reader who stops early must still be able to answer.
    for await (const piece of request.iterator({ destroyOnReturn: false })) {
      extendArrival(request);
      yield piece as Buffer;
    }
  } finally {
    request.resume();
  }
}
