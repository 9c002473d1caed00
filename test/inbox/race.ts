import { setTimeout as delay } from 'node:timers/promises';

/**
 * Runs two calls against each other, round after round. The loser of a round starts earlier in the next, by more each
 * time that it loses again. So on any machine the two keep colliding, and each gets its turn to win.
 */
export class Race {
  #wins = [0, 0];
  #headStartOfFirst = 0;
  #streak = 0;
  #lastWinner;

  /** Resolves with both results. */
  run(first, second) {
    const after = (ms, call) => (ms > 0 ? delay(ms).then(call) : call());
    return Promise.all([after(-this.#headStartOfFirst, first), after(this.#headStartOfFirst, second)]);
  }

  record(firstWon) {
    this.#wins[firstWon ? 0 : 1]++;
    this.#streak = firstWon === this.#lastWinner ? this.#streak + 1 : 0;
    this.#lastWinner = firstWon;
    this.#headStartOfFirst += (firstWon ? -1 : 1) * (this.#streak + 1);
  }

  expectBothOrders() {
    const [first, second] = this.#wins.map((wins) => wins > 0);
    expect({ firstWon: first, secondWon: second }).toEqual({ firstWon: true, secondWon: true });
  }
}
