import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database, isUnavailable, type SignalName, Signals, Watch } from '#database';
import { Settings } from '../config/index.js';
import { Log } from './log.js';
import { SharedCheck } from './shared-check.js';

export interface Chore {
  name: string;
  everyMs: number;
  /** Also runs when one of these is raised. */
  on?: SignalName[];
  /** Runs in every role, for a chore that tends this process's own state. */
  everyProcess?: boolean;
  /**
   * For a frequent chore: a cheap SQL condition without which it has nothing to do. The timer then runs it only if that
   * holds, and one query checks the conditions of all chores.
   */
  onlyIf?: string;
  /** Does one small batch, safely beside other processes. Returns true if more is waiting. */
  run(): Promise<unknown>;
}

/** Chores with a condition wake on the multiples of their period, and so together. A timer can fire a little early. */
function restOf({ everyMs, onlyIf }: Chore): number {
  const early = 5;
  return onlyIf === undefined ? everyMs : everyMs + early - ((performance.now() + early) % everyMs);
}

/**
 * Runs the sweeps. They are timers and not queue jobs, because they are what repairs a queue that was emptied. Add
 * chores in `onModuleInit`.
 */
@Injectable()
export class Upkeep implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly chores: Chore[] = [];
  private readonly loops: { stop: AbortController; done: Promise<void> }[] = [];
  private readonly check: SharedCheck;

  constructor(
    database: Database,
    private readonly settings: Settings,
    private readonly signals: Signals,
    private readonly log: Log,
  ) {
    this.check = new SharedCheck(database);
  }

  add(chore: Chore): void {
    if (chore.everyProcess || this.settings.runsWorkers) this.chores.push(chore);
  }

  onApplicationBootstrap(): void {
    for (const chore of this.chores) {
      const stop = new AbortController();
      this.loops.push({ stop, done: this.repeat(chore, stop.signal) });
    }
  }

  async onModuleDestroy(): Promise<void> {
    for (const loop of this.loops) loop.stop.abort();
    await Promise.all(this.loops.map((loop) => loop.done));
  }

  private async repeat(chore: Chore, stop: AbortSignal): Promise<void> {
    const watch = new Watch(this.signals, chore.on ?? [], stop);
    for (let isCalledFor = false; !stop.aborted;) {
      const more: boolean = await this.runOnce(chore, isCalledFor);
      const signals = await watch.next(more ? 0 : restOf(chore));
      isCalledFor = more || signals.length > 0;
    }
    watch.close();
  }

  /** Returns whether more is waiting. */
  private async runOnce(chore: Chore, isCalledFor: boolean): Promise<boolean> {
    try {
      if (!isCalledFor && chore.onlyIf !== undefined && !(await this.check.holds(chore.onlyIf))) return false;
      return (await chore.run()) === true;
    } catch (error) {
      // The listener reports an outage once; every chore repeating it would flood the log.
      if (!isUnavailable(error)) this.log.error('An upkeep chore failed', error, { chore: chore.name });
      return false;
    }
  }
}
