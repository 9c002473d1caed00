import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import { taken } from '../common/index.js';

export interface HeldHandle {
  handle: string;
  holderId: string;
}

/** The one namespace of agents and guests. */
@Injectable()
export class HandlesRepository {
  /** A handle that was given up can be claimed again only by its own workspace. */
  async claim(transaction: Queryable, handle: string, workspaceId: string, holderId: string): Promise<void> {
    const claimed = await transaction.query(
      `INSERT INTO handles (handle, workspace_id, holder_id) VALUES ($1, $2, $3)
       ON CONFLICT (handle) DO UPDATE SET holder_id = $3 WHERE handles.holder_id IS NULL AND handles.workspace_id = $2
       RETURNING 1`,
      [handle, workspaceId, holderId],
    );
    if (claimed.length === 0) throw taken('HANDLE_TAKEN', 'handle', `The handle "${handle}" is taken.`);
  }

  async giveUp(transaction: Queryable, holderId: string): Promise<void> {
    await transaction.query('UPDATE handles SET holder_id = NULL WHERE holder_id = $1', [holderId]);
  }

  async giveUpAllOf(transaction: Queryable, workspaceId: string): Promise<void> {
    await transaction.query('UPDATE handles SET holder_id = NULL WHERE workspace_id = $1', [workspaceId]);
  }

  held(database: Queryable, by: { handles?: string[]; holderIds?: string[] }): Promise<HeldHandle[]> {
    return database.query(
      `SELECT handle, holder_id AS "holderId" FROM handles
       WHERE holder_id IS NOT NULL AND (handle = ANY ($1) OR holder_id = ANY ($2))`,
      [by.handles ?? [], by.holderIds ?? []],
    );
  }
}
