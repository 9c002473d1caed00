import { Injectable } from '@nestjs/common';
import { Database, sqlList } from '#database';
import { FOREMOST_ITEM_STATES } from '../common/index.js';

export const ANY_HOSTED = 'EXISTS (SELECT FROM agents WHERE hosted IS NOT NULL AND halted_at IS NULL)';

@Injectable()
export class TurnsRepository {
  constructor(private readonly database: Database) {}

  /** Adds the `hosted` deliveries that are missing. */
  async dispatch(): Promise<void> {
    await this.database.query('SELECT dispatch_hosted()');
  }

  /** For each of these tasks that is to be tried again, its agent's ID. */
  async agentsOfWaiting(taskIds: string[]): Promise<string[]> {
    const items = await this.database.query<{ agentId: string }>(
      `SELECT agent_id AS "agentId" FROM inbox_items
       WHERE task_id = ANY ($1) AND kind = 'message' AND state IN (${sqlList(FOREMOST_ITEM_STATES)})`,
      [taskIds],
    );
    return items.map(({ agentId }) => agentId);
  }
}
