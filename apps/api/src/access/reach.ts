import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { isHandle, normalizeHandle } from '#protocol';
import { notFound } from '../common/index.js';
import { type Principal, reaches } from './principal.js';

/**
 * The only way from a slug or a handle to what it names, for management: another team's is as unknown as one that
 * never was.
 */
@Injectable()
export class Reach {
  constructor(private readonly database: Database) {}

  workspaceId(who: Principal, typedSlug: string): Promise<string> {
    const select = 'SELECT id, id AS "workspaceId" FROM workspaces WHERE slug = $1 AND deleted_at IS NULL';
    return this.find(who, typedSlug, select, 'workspace');
  }

  agentId(who: Principal, typedHandle: string): Promise<string> {
    const select = 'SELECT id, workspace_id AS "workspaceId" FROM agents WHERE handle = $1 AND deleted_at IS NULL';
    return this.find(who, typedHandle, select, 'agent');
  }

  private async find(who: Principal, typed: string, select: string, what: string): Promise<string> {
    const name = normalizeHandle(typed);
    const [found] = isHandle(name)
      ? await this.database.query<{ id: string; workspaceId: string }>(select, [name])
      : [];
    if (!found || !reaches(who, found.workspaceId)) throw notFound(what);
    return found.id;
  }
}
