import { Grouper } from './grouper.js';

type Work = () => Promise<unknown>;

/**
 * Runs a lane's work one piece at a time, and the lanes in rotation. Work that needs one lock would otherwise wait for
 * it on a connection each, and a burst of it would leave the pool with none for anybody else.
 */
export class Turns {
  private readonly line = new Grouper((pieces: Work[]) => Promise.all(pieces.map((work) => work())), 1);

  /** `work` must not wait for another turn of the same `Turns`. */
  take<Result>(lane: string, work: () => Promise<Result>): Promise<Result> {
    return this.line.run(lane, work) as Promise<Result>;
  }
}
