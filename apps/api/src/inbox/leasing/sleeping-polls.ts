import { Injectable } from '@nestjs/common';
import type { LeasedDetails, LeaseWish } from './items.repository.js';

interface Sleeper {
  wish: LeaseWish;
  wake: () => void;
  /** Set once a commit is leasing for it. It never rejects. */
  handed?: Promise<LeasedDetails[]>;
}

/** This process's polls that wait for a message. The commit that accepts one leases for them, which saves a commit. */
@Injectable()
export class SleepingPolls {
  private readonly byAgent = new Map<string, Set<Sleeper>>();

  /** Returns the function that ends the sleep, which gives whatever was leased for the poll meanwhile. */
  add(wish: LeaseWish, wake: () => void): () => Promise<LeasedDetails[]> {
    const sleeper: Sleeper = { wish, wake };
    this.byAgent.set(wish.agentId, (this.byAgent.get(wish.agentId) ?? new Set<Sleeper>()).add(sleeper));
    return async () => {
      const sleepers = this.byAgent.get(wish.agentId);
      if (sleepers?.delete(sleeper) && sleepers.size === 0) this.byAgent.delete(wish.agentId);
      return sleeper.handed ?? [];
    };
  }

  /** Runs `commit` with the wish of each agent's longest sleeper, and hands out what it has leased. */
  serve<Result extends { leased: LeasedDetails[] }>(
    agentIds: Set<string>,
    commit: (wishes: LeaseWish[]) => Promise<Result>,
  ): Promise<Result> {
    const sleepers = [...agentIds].flatMap((agentId) => this.longestAsleep(agentId) ?? []);
    const committed = commit(sleepers.map(({ wish }) => wish));
    for (const sleeper of sleepers) {
      sleeper.handed = committed.then(
        ({ leased }) => leased.filter(({ agentId }) => agentId === sleeper.wish.agentId),
        () => [],
      );
      void sleeper.handed.then(({ length }) => (length > 0 ? sleeper.wake() : (sleeper.handed = undefined)));
    }
    return committed;
  }

  private longestAsleep(agentId: string): Sleeper | undefined {
    for (const sleeper of this.byAgent.get(agentId) ?? []) if (!sleeper.handed) return sleeper;
    return undefined;
  }
}
