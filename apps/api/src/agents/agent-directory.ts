import { Injectable } from '@nestjs/common';
import { Signals } from '#database';
import { isHandle, isId, normalizeHandle } from '#protocol';
import { AccessCache } from '../access/index.js';
import type { Agent } from './agent.entity.js';
import { AgentsRepository } from './agents.repository.js';

/** Looks agents up for the paths that run on every message. What it returns is shared: do not change it. */
@Injectable()
export class AgentDirectory {
  private readonly cache: AccessCache<Agent>;

  constructor(signals: Signals, agents: AgentsRepository) {
    this.cache = new AccessCache(signals, (key) => agents.find(isId(key) ? { id: key } : { handle: key }));
  }

  async byHandle(typed: string): Promise<Agent | undefined> {
    const handle = normalizeHandle(typed);
    return isHandle(handle) ? this.cache.get(handle) : undefined;
  }

  async byId(id: string): Promise<Agent | undefined> {
    return isId(id) ? this.cache.get(id) : undefined;
  }
}
