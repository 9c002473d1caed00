import { Injectable } from '@nestjs/common';
import { Database, sqlList } from '#database';
import { CLOSED_ITEM_STATES, type ItemState } from '../../common/index.js';

/** Erases tasks and items for good. Whoever calls decides when. */
@Injectable()
export class ErasingRepository {
  constructor(private readonly database: Database) {}

  /** One batch of a deleted agent's items, or else of its tasks. Returns whether there was any. */
  async eraseSomeOf(agentId: string, limit: number): Promise<boolean> {
    const batches = [
      'DELETE FROM inbox_items WHERE id = ANY (ARRAY(SELECT id FROM inbox_items WHERE agent_id = $1 LIMIT $2)) RETURNING 1',
      `WITH gone AS (DELETE FROM tasks WHERE id = ANY (ARRAY(SELECT id FROM tasks WHERE agent_id = $1 LIMIT $2)) RETURNING id)
       DELETE FROM task_events WHERE task_id = ANY (ARRAY(SELECT id FROM gone)) RETURNING 1`,
    ];
    for (const batch of batches) {
      if ((await this.database.query(batch, [agentId, limit])).length > 0) return true;
    }
    return false;
  }

  /** Of these finished tasks, deletes those that ended before the time and that nothing waits on. */
  deleteTasks(taskIds: string[], before: Date): Promise<number> {
    return this.database.transaction(async (transaction) => {
      // Locked first, so that the next statement sees all that was done to them.
      const locked = await transaction.query<{ id: string }>(
        'SELECT id FROM tasks WHERE id = ANY ($1) AND status_at < $2 FOR UPDATE SKIP LOCKED',
        [taskIds, before],
      );
      const deleted = await transaction.query(
        `WITH unneeded AS (
           SELECT unnest($1::uuid[]) AS id
           EXCEPT SELECT task_id FROM inbox_items WHERE task_id = ANY ($1) AND state NOT IN (${sqlList(CLOSED_ITEM_STATES)})
           EXCEPT SELECT task_id FROM deliveries WHERE status = 'pending' AND task_id = ANY ($1)),
         items AS (DELETE FROM inbox_items WHERE task_id = ANY (ARRAY(TABLE unneeded))),
         events AS (DELETE FROM task_events WHERE task_id = ANY (ARRAY(TABLE unneeded)))
         DELETE FROM tasks WHERE id = ANY (ARRAY(TABLE unneeded)) RETURNING 1`,
        [locked.map((task) => task.id)],
      );
      return deleted.length;
    });
  }

  /**
   * Looks at an inbox's next closed items, and deletes the old ones whose task went with a deleted agent. Returns where
   * to go on, or undefined once it has come to recent ones.
   */
  async deleteOrphanedItems(
    { agentId, state, after }: { agentId: string; state: ItemState; after: string },
    before: Date,
    limit: number,
  ): Promise<string | undefined> {
    const [next] = await this.database.query<{ position: string }>(
      `WITH page AS (
         SELECT id, position, task_id, created_at FROM inbox_items
         WHERE agent_id = $1 AND state = $2 AND position > $3 ORDER BY position LIMIT $5),
       gone AS (
         DELETE FROM inbox_items WHERE state = $2 AND id = ANY (ARRAY(
           SELECT id FROM page WHERE created_at < $4 AND NOT EXISTS (SELECT FROM tasks WHERE id = task_id OFFSET 0))))
       SELECT max(position) AS position FROM page HAVING count(*) = $5 AND min(created_at) < $4`,
      [agentId, state, after, before, limit],
    );
    return next?.position;
  }
}
