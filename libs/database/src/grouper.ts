import { isUnavailable, OverloadedError } from './errors.js';

const GROUP_SIZE = 64;
const GROUPS_IN_FLIGHT = 3;
const LANE_CAPACITY = 1000;
const TOTAL_CAPACITY = 5000;

interface Waiting<Input, Output> {
  input: Input;
  resolve: (output: Output) => void;
  reject: (error: unknown) => void;
}

/**
 * Runs work in groups, with no timer: whatever arrives in one turn of the event loop, or while a lane's group is in
 * flight, forms its next group. A lane (an agent) is in one group at a time, so a flood in one leaves the other slots
 * free for the rest.
 */
export class Grouper<Input, Output> {
  private readonly lanes = new Map<string, Waiting<Input, Output>[]>();
  private readonly busyLanes = new Set<string>();
  private inFlight = 0;
  private waiting = 0;
  private isDue = false;

  /** `runGroup` returns one output for each input, in order, and changes nothing if it throws. */
  constructor(
    private readonly runGroup: (inputs: Input[]) => Promise<Output[]>,
    private readonly groupSize = GROUP_SIZE,
  ) {}

  run(lane: string, input: Input): Promise<Output> {
    const queue = this.lanes.get(lane) ?? [];
    if (queue.length >= LANE_CAPACITY || this.waiting >= TOTAL_CAPACITY) return Promise.reject(new OverloadedError());
    return new Promise((resolve, reject) => {
      queue.push({ input, resolve, reject });
      this.lanes.set(lane, queue);
      this.waiting++;
      if (!this.isDue) setImmediate(() => this.dispatch());
      this.isDue = true;
    });
  }

  private dispatch(): void {
    this.isDue = false;
    while (this.inFlight < GROUPS_IN_FLIGHT) {
      const group: Waiting<Input, Output>[] = [];
      const taken: string[] = [];
      for (const [lane, queue] of this.lanes) {
        if (group.length === this.groupSize) break;
        if (this.busyLanes.has(lane)) continue;
        group.push(...queue.splice(0, this.groupSize - group.length));
        taken.push(lane);
        this.busyLanes.add(lane);
        // A lane with more to run goes to the back of the line.
        this.lanes.delete(lane);
        if (queue.length > 0) this.lanes.set(lane, queue);
      }
      if (group.length === 0) return;
      this.waiting -= group.length;
      this.inFlight++;
      void this.settle(group).then(() => {
        this.inFlight--;
        for (const lane of taken) this.busyLanes.delete(lane);
        this.dispatch();
      });
    }
  }

  private async settle(group: Waiting<Input, Output>[]): Promise<void> {
    try {
      const outputs = await this.runGroup(group.map((entry) => entry.input));
      group.forEach((entry, index) => {
        entry.resolve(outputs[index] as Output);
      });
    } catch (error) {
      if (group.length === 1 || isUnavailable(error)) {
        for (const entry of group) entry.reject(error);
      } else {
        // One bad input must not fail its neighbours.
        for (const entry of group) await this.settle([entry]);
      }
    }
  }
}
