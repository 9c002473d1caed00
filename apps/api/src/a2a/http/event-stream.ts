import type { Response } from 'express';
import type { DomainError } from '../../common/index.js';
import { holdUnsent } from '../../http/index.js';
import type { Wording } from './wording.js';

export const BEAT_MS = 2000;
const STALLED_BEATS = 8;
/** A large event goes out in slices, so that a slow link shows progress where a dead one shows none. */
const SLICE_BYTES = 64 * 1024;

/** Proxies would otherwise hold bytes back, to buffer or compress them. */
export const UNBUFFERED = { 'Cache-Control': 'no-store, no-transform', 'X-Accel-Buffering': 'no' };

/** One response of server-sent events. It opens once its operation has succeeded, so a refusal is plain JSON. */
export class EventStream {
  private resume: (() => void) | undefined;
  private stalledBeats = 0;

  constructor(
    private readonly response: Response,
    private readonly wording: Wording,
    /** Aborts when the reader leaves or the server stops. */
    private readonly abort: AbortSignal,
  ) {
    response.on('drain', () => {
      this.stalledBeats = 0;
      this.resume?.();
    });
    abort.addEventListener('abort', () => {
      if (!this.resume) return;
      // It is in the middle of an event, where it cannot end cleanly.
      response.destroy();
      this.resume();
    });
  }

  /** Resolves when the reader is ready for more, so nothing piles up here: its backlog stays in the database. */
  async send(events: object[]): Promise<void> {
    const { response } = this;
    if (!response.headersSent) response.writeHead(200, { 'Content-Type': 'text/event-stream', ...UNBUFFERED });
    if (events.length === 0) response.flushHeaders();
    const text = events.map((event) => `data: ${JSON.stringify(this.wording.result(event))}\n\n`).join('');
    const bytes = Buffer.from(text);
    const release = holdUnsent(response, bytes.length);
    for (let from = 0; from < bytes.length && !response.destroyed; from += SLICE_BYTES) {
      if (response.write(bytes.subarray(from, from + SLICE_BYTES)) || this.abort.aborted) continue;
      await new Promise<void>((resolve) => (this.resume = resolve));
      this.resume = undefined;
    }
    release?.();
  }

  end(error?: DomainError): void {
    this.response.end(error && `event: error\ndata: ${JSON.stringify(this.wording.failure(error))}\n\n`);
  }

  /** Keeps a quiet stream alive, and drops one whose reader has stopped taking bytes. */
  beat(): void {
    const { response } = this;
    if (!response.headersSent) return;
    if (!this.resume && !response.writableNeedDrain && !response.writableEnded) response.write(':\n\n');
    else if (++this.stalledBeats >= STALLED_BEATS) response.destroy();
  }
}
