import { Injectable } from '@nestjs/common';
import { IsNull, MoreThan, Not } from 'typeorm';
import { Database, type Queryable } from '#database';
import { notFound } from '../common/index.js';
import { CURSOR_SHAPES, decodeCursor, type Page, type PageQuery, toPage } from '../http/index.js';
import { Workspace } from './workspace.entity.js';

@Injectable()
export class WorkspacesRepository {
  constructor(private readonly database: Database) {}

  find(id: string, from: Queryable = this.database): Promise<Workspace | null> {
    return from.manager.findOneBy(Workspace, { id, deletedAt: IsNull() });
  }

  /** Holds off every other change to the workspace, its deletion included, until the transaction ends. */
  async lock(transaction: Queryable, id: string): Promise<Workspace> {
    const workspace = await transaction.manager.findOne(Workspace, {
      where: { id, deletedAt: IsNull() },
      lock: { mode: 'for_no_key_update' },
    });
    if (!workspace) throw notFound('workspace');
    return workspace;
  }

  async list(onlyId: string | undefined, { cursor, limit }: PageQuery): Promise<Page<Workspace>> {
    const after = decodeCursor(cursor, CURSOR_SHAPES.text);
    const rows = await this.database.manager.find(Workspace, {
      where: { deletedAt: IsNull(), ...(onlyId && { id: onlyId }), ...(after && { slug: MoreThan(after) }) },
      order: { slug: 'ASC' },
      take: limit + 1,
    });
    return toPage(rows, limit, (workspace) => workspace.slug);
  }

  hasAny(transaction: Queryable): Promise<boolean> {
    return transaction.manager.existsBy(Workspace, { deletedAt: IsNull() });
  }

  hasOtherThan(transaction: Queryable, id: string): Promise<boolean> {
    return transaction.manager.existsBy(Workspace, { id: Not(id), deletedAt: IsNull() });
  }

  /** Undefined if the slug is taken. */
  async add(transaction: Queryable, slug: string, name: string): Promise<Workspace | undefined> {
    const [added] = await transaction.query<{ id: string }>(
      'INSERT INTO workspaces (slug, name) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING id',
      [slug, name],
    );
    return added && this.lock(transaction, added.id);
  }

  async update(transaction: Queryable, id: string, fields: Partial<Workspace>): Promise<void> {
    await transaction.manager.update(Workspace, { id }, fields);
  }

  async markDeleted(transaction: Queryable, id: string): Promise<void> {
    await transaction.query('UPDATE workspaces SET deleted_at = now() WHERE id = $1', [id]);
  }

  /** The deleted workspaces whose agents have all been erased. */
  async eraseEmptied(): Promise<void> {
    await this.database.query(
      'DELETE FROM workspaces w WHERE deleted_at IS NOT NULL AND NOT EXISTS (SELECT FROM agents WHERE workspace_id = w.id)',
    );
  }
}
