import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import type { LeasedItem } from '#protocol';
import type { Link, Store } from '#relay';

const CONTEXT_DAYS = 90;

/** What the relay remembers of tasks and conversations. Each record holds only for the URL that it was made at. */
@Injectable()
export class LinksRepository {
  constructor(private readonly database: Database) {}

  links(agentId: string, url: string): Store<Link> {
    return {
      get: (taskId) =>
        this.value('SELECT link AS value FROM remote_tasks WHERE task_id = $1 AND url = $2', [taskId, url]),
      set: async (taskId, link) => {
        // That an earlier server pushed says nothing of this one, and it may push no more.
        await this.database.query(
          `INSERT INTO remote_tasks AS r (task_id, agent_id, url, link) SELECT id, $2, $3, $4 FROM tasks WHERE id = $1
           ON CONFLICT (task_id) DO UPDATE SET url = excluded.url, link = excluded.link,
             pushed_at = CASE WHEN r.url = excluded.url THEN r.pushed_at END,
             push_id = CASE WHEN r.url = excluded.url THEN r.push_id ELSE excluded.push_id END`,
          [taskId, agentId, url, JSON.stringify(link)],
        );
      },
      // The row stays, since it marks what the other server has said.
      delete: async (taskId) => {
        await this.database.query('UPDATE remote_tasks SET link = NULL WHERE task_id = $1', [taskId]);
      },
    };
  }

  contexts(agentId: string, url: string): Store<string> {
    const own = 'FROM remote_contexts WHERE agent_id = $1 AND conversation_key = $2 AND url = $3';
    return {
      get: (key) => this.value(`SELECT context_id AS value ${own}`, [agentId, key, url]),
      set: async (key, contextId) => {
        await this.database.query(
          `INSERT INTO remote_contexts (agent_id, conversation_key, url, context_id)
           SELECT id, $2, $3, $4 FROM agents WHERE id = $1 ON CONFLICT (agent_id, conversation_key)
           DO UPDATE SET url = excluded.url, context_id = excluded.context_id, used_at = now()`,
          [agentId, key, url, JSON.stringify(contextId)],
        );
      },
      delete: async (key) => {
        await this.database.query(`DELETE ${own}`, [agentId, key, url]);
      },
    };
  }

  pushId(taskId: string): Promise<string | undefined> {
    return this.value('SELECT push_id AS value FROM remote_tasks WHERE task_id = $1', [taskId]);
  }

  hopOf(taskId: string): Promise<number | undefined> {
    return this.value('SELECT hop AS value FROM tasks WHERE id = $1', [taskId]);
  }

  /** Whether the task's conversation has no context there yet, and an earlier message is on its way to get one. */
  async awaitsContext({ id, taskId, conversationKey }: LeasedItem, url: string): Promise<boolean> {
    const earlier = await this.database.query(
      `SELECT FROM tasks t JOIN tasks other USING (agent_id, caller_id, context_id) JOIN inbox_items i ON i.task_id = other.id
       WHERE t.id = $2 AND t.caller_id IS NOT NULL AND other.caller_id IS NOT NULL AND other.id <> t.id
         AND NOT EXISTS (SELECT FROM remote_contexts WHERE agent_id = t.agent_id AND conversation_key = $3 AND url = $4)
         AND i.kind = 'message' AND i.position < (SELECT position FROM inbox_items WHERE id = $1)
         AND (i.state = 'ready' AND i.leased_at IS NULL OR i.state = 'leased' AND i.due_at < now() + interval '1 day')
       LIMIT 1`,
      [id, taskId, conversationKey, url],
    );
    return earlier.length > 0;
  }

  /** In no fixed order, so that none is always the last to find a slot. */
  async agentsWithMail(): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(
      `SELECT id FROM agents a WHERE remote IS NOT NULL AND halted_at IS NULL AND deleted_at IS NULL
         AND EXISTS (SELECT FROM inbox_items WHERE agent_id = a.id AND state = 'ready' ORDER BY position OFFSET 0)
       ORDER BY random()`,
    );
    return rows.map(({ id }) => id);
  }

  /** Returns whether there may be more. */
  async forgetOldContexts(limit: number): Promise<boolean> {
    const forgotten = await this.database.query(
      `DELETE FROM remote_contexts WHERE (agent_id, conversation_key) IN (
         SELECT agent_id, conversation_key FROM remote_contexts WHERE used_at < now() - make_interval(days => $1) LIMIT $2)
       RETURNING 1`,
      [CONTEXT_DAYS, limit],
    );
    return forgotten.length === limit;
  }

  private async value<Value>(sql: string, values: unknown[]): Promise<Value | undefined> {
    const [row] = await this.database.query<{ value: Value | null }>(sql, values);
    return row?.value ?? undefined;
  }
}
