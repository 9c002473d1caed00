import { Injectable } from '@nestjs/common';
import { MoreThan, type SelectQueryBuilder } from 'typeorm';
import { Database, type Queryable } from '#database';
import { notFound } from '../common/index.js';
import { CURSOR_SHAPES, decodeCursor, type Page, type PageQuery, toPage } from '../http/index.js';
import { Agent, type AgentColumns } from './agent.entity.js';

function living(from: Queryable, where: object): SelectQueryBuilder<Agent> {
  return from.manager
    .createQueryBuilder(Agent, 'agent')
    .innerJoinAndSelect('agent.workspace', 'workspace')
    .where(where)
    .andWhere('agent.deletedAt IS NULL');
}

/** `find`, `lock` and `list` see only agents that are not deleted, each with its workspace. */
@Injectable()
export class AgentsRepository {
  constructor(private readonly database: Database) {}

  async find(by: { handle: string } | { id: string }): Promise<Agent | undefined> {
    return (await living(this.database, by).getOne()) ?? undefined;
  }

  async lock(transaction: Queryable, id: string): Promise<Agent> {
    const agent = await living(transaction, { id }).setLock('for_no_key_update', undefined, ['agent']).getOne();
    if (!agent) throw notFound('agent');
    return agent;
  }

  all(transaction: Queryable, workspaceId: string): Promise<Agent[]> {
    return living(transaction, { workspaceId }).getMany();
  }

  /** All of a workspace's agents, in the order in which everything locks them. */
  lockAll(transaction: Queryable, workspaceId: string): Promise<Agent[]> {
    return living(transaction, { workspaceId })
      .orderBy('agent.id')
      .setLock('for_no_key_update', undefined, ['agent'])
      .getMany();
  }

  async list(workspaceId: string, { cursor, limit }: PageQuery): Promise<Page<Agent>> {
    const after = decodeCursor(cursor, CURSOR_SHAPES.text);
    const rows = await living(this.database, { workspaceId, ...(after && { handle: MoreThan(after) }) })
      .orderBy('agent.handle')
      .limit(limit + 1)
      .getMany();
    return toPage(rows, limit, (agent) => agent.handle);
  }

  async add(transaction: Queryable, columns: AgentColumns): Promise<void> {
    await transaction.manager.insert(Agent, columns);
  }

  async update(transaction: Queryable, id: string, columns: AgentColumns): Promise<void> {
    await transaction.manager.update(Agent, { id }, { ...columns, changedAt: () => 'clock_timestamp()' });
  }

  /** From this commit on they take nothing. Returns their IDs. */
  async markDeleted(transaction: Queryable, workspaceId: string, onlyAgentId?: string): Promise<string[]> {
    const marked = await transaction.query<{ id: string }>(
      `UPDATE agents SET deleted_at = now() WHERE id = ANY (ARRAY(
         SELECT id FROM agents WHERE workspace_id = $1 AND ($2::uuid IS NULL OR id = $2) AND deleted_at IS NULL
         ORDER BY id FOR NO KEY UPDATE))
       RETURNING id`,
      [workspaceId, onlyAgentId],
    );
    return marked.map((row) => row.id);
  }

  async oldestDeleted(graceSeconds: number): Promise<string | undefined> {
    const [agent] = await this.database.query<{ id: string }>(
      'SELECT id FROM agents WHERE deleted_at < now() - make_interval(secs => $1) ORDER BY deleted_at LIMIT 1',
      [graceSeconds],
    );
    return agent?.id;
  }

  async erase(id: string): Promise<void> {
    await this.database.query(
      'WITH absent AS (DELETE FROM agent_presence WHERE agent_id = $1) DELETE FROM agents WHERE id = $1',
      [id],
    );
  }
}
