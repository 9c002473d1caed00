/** With more than this waiting, each turn takes a share, so that no backlog lasts many more turns than this. */
const TURNS = 32;

/**
 * Runs work that can wait, one piece in each turn of the event loop. A client that is answered this way gets one call
 * in per turn, however many connections it has, and everybody else's turns stay short.
 */
export class Yielding {
  private readonly waiting: (() => void)[] = [];

  add(work: () => void): void {
    if (this.waiting.push(work) === 1) setImmediate(this.takeTurn);
  }

  private readonly takeTurn = (): void => {
    const taken = this.waiting.splice(0, Math.ceil(this.waiting.length / TURNS));
    if (this.waiting.length > 0) setImmediate(this.takeTurn);
    for (const work of taken) work();
  };
}
