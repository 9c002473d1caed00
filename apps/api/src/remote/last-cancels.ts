import { Injectable } from '@nestjs/common';
import { LastCancelsRepository } from './last-cancels.repository.js';
import { Partners } from './partners.js';

const AT_ONCE = 8;
const MOST = 10_000;
/** Other agents wait to be erased meanwhile, and so does a shutdown. */
const LONGEST_MS = 10_000;

/** A deleted agent reads no more notices, so the tasks that it leaves at another server are canceled here. */
@Injectable()
export class LastCancels {
  constructor(
    private readonly rows: LastCancelsRepository,
    private readonly partners: Partners,
  ) {}

  /** One try for each task, since a server that is away must not keep the agent's data from being erased. */
  async send(agentId: string): Promise<void> {
    const agent = await this.rows.remoteAgent(agentId);
    if (!agent) return;
    const taskIds = await this.rows.uncanceled(agentId, MOST);
    if (taskIds.length === 0) return;
    const endsAt = performance.now() + LONGEST_MS;
    const cancel = async (taskId: string) => this.partners.of(agent).relay.cancel(taskId);
    while (taskIds.length > 0 && performance.now() < endsAt)
      await Promise.allSettled(taskIds.splice(0, AT_ONCE).map(cancel));
    await this.rows.giveUp(agentId);
  }
}
