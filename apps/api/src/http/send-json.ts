import type { ServerResponse } from 'node:http';
import { ByteBudget } from './byte-budget.js';

/** About what a socket takes without its reader's help. */
const SMALL_BYTES = 64 * 1024;

const unsent = new ByteBudget(256 * 1024 * 1024);

/** Counts output that waits for its reader, until the response closes or the returned function is called. */
export function holdUnsent(response: ServerResponse, bytes: number): (() => void) | undefined {
  if (bytes <= SMALL_BYTES || response.destroyed) return undefined;
  const output = { evict: () => response.destroy() };
  const release = () => {
    response.off('close', release);
    unsent.release(output);
  };
  response.on('close', release);
  unsent.hold(output, bytes);
  return release;
}

/** Answers with JSON, skipping the content negotiation of Express's `json`. */
export function sendJson(response: ServerResponse, status: number, body: unknown, type = 'application/json'): void {
  const text = JSON.stringify(body);
  const bytes = Buffer.byteLength(text);
  if (!response.headersSent) response.writeHead(status, { 'Content-Type': type, 'Content-Length': bytes });
  // A string would stay on the JavaScript heap until its reader has taken it, and slow readers could fill that.
  response.end(bytes > SMALL_BYTES ? Buffer.from(text) : text);
  holdUnsent(response, bytes);
}
