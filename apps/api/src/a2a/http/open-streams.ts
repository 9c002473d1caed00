import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { BEAT_MS, EventStream } from './event-stream.js';

/** Streams take turns at their beat: thousands of writes at once would hold up every other request. */
const TURNS = 20;

/** The streams that this process holds. They share one timer, which runs only while there are any. */
@Injectable()
export class OpenStreams {
  private readonly turns = Array.from({ length: TURNS }, () => new Set<EventStream>());
  private timer: NodeJS.Timeout | undefined;
  private ticks = 0;
  private opened = 0;

  private get size(): number {
    return this.turns.reduce((sum, turn) => sum + turn.size, 0);
  }

  /** Keeps the stream alive until its response closes, however it does. */
  add(stream: EventStream, response: Response): void {
    if (response.destroyed) return;
    const turn = this.turns[this.opened++ % TURNS]?.add(stream);
    this.timer ??= setInterval(() => this.tick(), BEAT_MS / TURNS).unref();
    response.once('close', () => turn?.delete(stream));
  }

  private tick(): void {
    for (const stream of this.turns[this.ticks++ % TURNS] ?? []) stream.beat();
    if (this.size > 0) return;
    clearInterval(this.timer);
    this.timer = undefined;
  }
}
