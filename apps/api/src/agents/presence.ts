import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Upkeep } from '../common/index.js';
import { PresenceRepository } from './presence.repository.js';

const HEARTBEAT_SECONDS = 10;
export const LISTENING_SECONDS = 25;

/** Which agents are listening, on any process. One write every few seconds covers all of this process's polls. */
@Injectable()
export class Presence implements OnModuleInit {
  /** Open polls by agent. An entry at zero stays until the next heartbeat. */
  private readonly polls = new Map<string, number>();

  constructor(
    private readonly presence: PresenceRepository,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    this.upkeep.add({
      name: 'record listening agents',
      everyMs: HEARTBEAT_SECONDS * 1000,
      everyProcess: true,
      run: () => this.heartbeat(),
    });
  }

  async during<Result>(agentId: string, poll: () => Promise<Result>): Promise<Result> {
    const open = this.polls.get(agentId);
    this.polls.set(agentId, (open ?? 0) + 1);
    try {
      if (open === undefined) await this.presence.markSeen([agentId]);
      return await poll();
    } finally {
      this.polls.set(agentId, (this.polls.get(agentId) ?? 1) - 1);
    }
  }

  /** The agents with a poll open on this process. */
  pollingHere(): string[] {
    return [...this.polls].flatMap(([agentId, open]) => (open > 0 ? agentId : []));
  }

  /** Whether it has polled this process in the last few seconds. */
  isHere(agentId: string): boolean {
    return this.polls.has(agentId);
  }

  listening(agentIds: string[]): Promise<Set<string>> {
    return this.presence.seenWithin(agentIds, LISTENING_SECONDS);
  }

  private async heartbeat(): Promise<void> {
    const agentIds = [...this.polls.keys()];
    for (const [agentId, open] of this.polls) if (open === 0) this.polls.delete(agentId);
    if (agentIds.length > 0) await this.presence.markSeen(agentIds);
  }
}
