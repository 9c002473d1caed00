import { Injectable } from '@nestjs/common';
import { InboxActivity } from '../../../inbox/index.js';

/** On a busy server, and when there is nothing to index, the indexer works for one part of the time in twenty. */
const REST_PER_WORK = 19;
const LONGEST_REST_MS = 10_000;
const IDLE_REST_MS = 1000;
/** Messages accepted and tasks finished, in a second. */
const BUSY_RATE = 20;

export type StepEnd =
  | 'more'
  | 'contended' // it met another connection's write, which is how the load on other processes shows
  | 'looking' // for agents that are behind
  | 'caught-up';

/** Decides when the indexer may take its next step. */
@Injectable()
export class IndexPace {
  private restsUntil = 0;
  private traffic = 0;

  constructor(activity: InboxActivity) {
    const count = () => this.traffic++;
    activity.on('accepted', count).on('finished', count);
  }

  /** Takes the step, unless it is resting. Returns whether the next may follow at once. */
  async take(step: () => Promise<StepEnd>): Promise<boolean> {
    const start = performance.now();
    if (start < this.restsUntil) return false;
    this.traffic = 0;
    // Also for a step that fails.
    this.restsUntil = start + IDLE_REST_MS;
    const end = await step();
    const workMs = performance.now() - start;
    const goesOn = end === 'more' && this.traffic <= Math.max(1, (BUSY_RATE * workMs) / 1000);
    const restMs = Math.max(workMs * REST_PER_WORK, end === 'caught-up' ? IDLE_REST_MS : 0);
    this.restsUntil = goesOn ? 0 : start + workMs + Math.min(restMs, LONGEST_REST_MS);
    return goesOn;
  }
}
