import { Injectable } from '@nestjs/common';
import { Database, sqlList } from '#database';
import { BROKEN_OFF_TASK_STATES } from '../common/index.js';
import type { Reachable } from './partners.js';

/** A cancel that got through has removed the link. */
const UNCANCELED = `FROM tasks t JOIN remote_tasks r ON r.task_id = t.id
  WHERE t.agent_id = $1 AND t.state IN (${sqlList(BROKEN_OFF_TASK_STATES)}) AND r.link IS NOT NULL`;

@Injectable()
export class LastCancelsRepository {
  constructor(private readonly database: Database) {}

  /** Finds one that is deleted too. */
  async remoteAgent(id: string): Promise<Reachable | undefined> {
    const [agent] = await this.database.query<Reachable>(
      `SELECT id, workspace_id AS "workspaceId", remote, max_file_bytes AS "maxFileBytes"
       FROM agents WHERE id = $1 AND remote IS NOT NULL`,
      [id],
    );
    return agent;
  }

  /** The tasks that have ended here, and may run on at the other server. The newest come first. */
  async uncanceled(agentId: string, limit: number): Promise<string[]> {
    const sql = `SELECT t.id ${UNCANCELED} ORDER BY t.created_at DESC LIMIT $2`;
    return (await this.database.query<{ id: string }>(sql, [agentId, limit])).map(({ id }) => id);
  }

  async giveUp(agentId: string): Promise<void> {
    const sql = `UPDATE remote_tasks SET link = NULL WHERE task_id IN (SELECT t.id ${UNCANCELED})`;
    await this.database.query(sql, [agentId]);
  }
}
