import { Injectable } from '@nestjs/common';
import { Database, Grouper } from '#database';
import { type Agent, Presence } from '../agents/index.js';
import type { TaskKey } from '../tasks/index.js';

const SELECT_PROSPECTS = {
  name: 'prospects',
  text: `
    SELECT a.halted_at IS NOT NULL AS paused,
      a.hosted IS NOT NULL OR a.remote IS NOT NULL OR a.webhook_url IS NOT NULL AS woken,
      EXISTS (SELECT FROM (SELECT state FROM inbox_items WHERE task_id = asked.task_id OFFSET 0) i WHERE state = 'held') AS held,
      EXISTS (SELECT FROM inbox_items WHERE agent_id = asked.agent_id AND state = 'leased' ORDER BY position OFFSET 0) AS busy
    FROM unnest($1::uuid[], $2::uuid[]) WITH ORDINALITY asked(agent_id, task_id, n)
    LEFT JOIN agents a ON a.id = asked.agent_id ORDER BY n`,
};

/**
 * Who is about to deal with a task: it waits for a person (`held`), its agent holds a lease on some item (`busy`), the agent
 * should take it soon (`expected`), or nobody (`away`).
 */
export type Prospect = 'held' | 'busy' | 'expected' | 'away';

type Facts = Record<'paused' | 'woken' | 'held' | 'busy', boolean>;

@Injectable()
export class Prospects {
  private readonly reads = new Grouper((tasks: TaskKey[]) => this.readMany(tasks));

  constructor(
    private readonly database: Database,
    private readonly presence: Presence,
  ) {}

  /** Whether the agent polls this process and needs no approval, so that it takes a new task at once. No query. */
  isAtHand(agent: Agent): boolean {
    return agent.approveMessages === 'none' && this.presence.isHere(agent.id);
  }

  of(task: TaskKey): Promise<Prospect> {
    return this.reads.run(task.id, task);
  }

  private async readMany(tasks: TaskKey[]): Promise<Prospect[]> {
    const agentIds = tasks.map((task) => task.agentId);
    const [rows, listening] = await Promise.all([
      this.database.query<Facts>(SELECT_PROSPECTS, [agentIds, tasks.map((task) => task.id)]),
      this.presence.listening(agentIds),
    ]);
    return rows.map(({ paused, woken, held, busy }, index) => {
      if (held) return 'held';
      if (paused) return 'away';
      if (busy) return 'busy';
      return woken || listening.has(agentIds[index] ?? '') ? 'expected' : 'away';
    });
  }
}
