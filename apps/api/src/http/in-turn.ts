import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

const MAX_PIPELINED = 100;

const queued = new WeakMap<Socket, number>();

/**
 * Holds a pipelined request back until the one before it is answered. Node would run them all at once, and a response
 * that is still in line when its connection closes never emits `close`, so what it held would never be freed.
 */
export function inTurn({ socket }: IncomingMessage, response: ServerResponse, next: () => void): void {
  if (response.socket) {
    next();
    return;
  }
  const count = (change: number) => queued.set(socket, (queued.get(socket) ?? 0) + change).get(socket) ?? 0;
  if (count(1) > MAX_PIPELINED) socket.destroy();
  response.once('socket', () => {
    count(-1);
    // Node is still in the middle of handing the socket over.
    process.nextTick(next);
  });
}
