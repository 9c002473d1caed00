import { Injectable } from '@nestjs/common';
import { Database, onlyRow, sqlList } from '#database';
import { OPEN_TASK_STATES } from '../../common/index.js';
import { type AgentContents, TASK_COUNT_CAP, type WorkspaceContents } from './contents.dto.js';

const countOf = (rows: string) => `(SELECT count(*)::integer FROM ${rows})`;

const tasksOf = (agents: string, condition: string) =>
  countOf(`(
    SELECT FROM (SELECT id FROM ${agents}) a,
      LATERAL (SELECT FROM tasks WHERE agent_id = a.id AND ${condition} LIMIT ${TASK_COUNT_CAP}) t
    LIMIT ${TASK_COUNT_CAP}) capped`);

const taskCounts = (agents: string) =>
  `${tasksOf(agents, `state IN (${sqlList(OPEN_TASK_STATES)})`)} AS "openTasks", ${tasksOf(agents, 'true')} AS tasks`;

const LIVING_AGENTS = 'agents WHERE workspace_id = $1 AND deleted_at IS NULL';
const LIVING_KEYS = 'api_keys WHERE workspace_id = $1 AND revoked_at IS NULL';

/** Something is marked as deleted, and has yet to be erased. */
export const ANY_DELETED = `EXISTS (SELECT FROM agents WHERE deleted_at IS NOT NULL)
  OR EXISTS (SELECT FROM workspaces WHERE deleted_at IS NOT NULL)`;

/** What a deletion would take with it. */
@Injectable()
export class ContentsRepository {
  constructor(private readonly database: Database) {}

  async ofAgent({ id, workspaceId, handle }: Record<'id' | 'workspaceId' | 'handle', string>): Promise<AgentContents> {
    const rows = await this.database.query<AgentContents>(
      `SELECT ${taskCounts('agents WHERE id = $2')},
         ${countOf('tokens WHERE holder_id = $2 OR link_agent_id = $2')} AS tokens,
         ${countOf(`${LIVING_KEYS} AND $3 = ANY (agents)`)} AS keys`,
      [workspaceId, id, handle],
    );
    return onlyRow(rows);
  }

  async ofWorkspace(id: string): Promise<WorkspaceContents> {
    const rows = await this.database.query<WorkspaceContents>(
      `SELECT ${taskCounts(LIVING_AGENTS)}, ${countOf('tokens WHERE workspace_id = $1')} AS tokens,
         ${countOf(LIVING_KEYS)} AS keys, ${countOf(LIVING_AGENTS)} AS agents,
         ${countOf('members WHERE workspace_id = $1')} AS members, ${countOf('guests WHERE workspace_id = $1')} AS guests`,
      [id],
    );
    return onlyRow(rows);
  }
}
