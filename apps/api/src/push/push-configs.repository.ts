import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { LIMITS } from '#protocol';
import type { QueuedPushConfig, StoredPushConfig } from './push-config.js';

type Refusal = 'task-not-found' | 'push-anonymous' | 'push-full';

/** Whoever calls has checked that the task is the caller's. */
@Injectable()
export class PushConfigsRepository {
  constructor(private readonly database: Database) {}

  async create(taskId: string, config: StoredPushConfig): Promise<Refusal | undefined> {
    const [row] = await this.database.query<{ refusal: Refusal | null }>(
      'SELECT create_push_config($1, $2, $3) AS refusal',
      [taskId, JSON.stringify(config), LIMITS.pushConfigs],
    );
    return row?.refusal ?? undefined;
  }

  /** In the order of their IDs. */
  ofTask(taskId: string, afterId = ''): Promise<StoredPushConfig[]> {
    return this.database.query('SELECT * FROM push_configs WHERE task_id = $1 AND id > $2 ORDER BY id', [
      taskId,
      afterId,
    ]);
  }

  /** The pushes that still wait go with it, except the delivery that `underWay` names. */
  async delete(taskId: string, id: string, underWay?: string): Promise<void> {
    await this.database.query('SELECT delete_push_config($1, $2, $3)', [taskId, id, underWay]);
  }

  /**
   * The config to send a queued push by, or undefined if it was deleted or its credential has ended. The push's own copy
   * stands in once the task is erased.
   */
  async inForce(copy: QueuedPushConfig): Promise<QueuedPushConfig | undefined> {
    const [config] = await this.database.query<QueuedPushConfig>(
      `SELECT * FROM (
         SELECT * FROM push_configs WHERE task_id = $1 AND id = $2
         UNION ALL SELECT * FROM json_populate_record(NULL::push_configs, $3)
         WHERE NOT EXISTS (SELECT FROM tasks WHERE id = $1)) config
       WHERE EXISTS (SELECT FROM tokens WHERE id = config.token_id AND coalesce(expires_at > now(), true))
         OR EXISTS (SELECT FROM sessions WHERE id = config.session_id AND expires_at > now())
         OR EXISTS (SELECT FROM guest_identities WHERE id = config.identity_id)`,
      [copy.task_id, copy.id, JSON.stringify(copy)],
    );
    return config;
  }
}
