import { Injectable } from '@nestjs/common';
import { Database, onlyRow, type Queryable } from '#database';
import type { AttemptOutcome, Delivery, DeliveryStatus } from './delivery.js';

const RECHECK_JOB_SECONDS = 10;
const KEEP_DAYS = 30;

export interface DueDelivery {
  id: string;
  kind: string;
  attempts: number;
}

interface NewDelivery extends Pick<Delivery, 'kind' | 'payload'>, Partial<Pick<Delivery, 'agentId' | 'taskId'>> {
  /** Null keeps it out of every delivery log. */
  workspaceId: string | null;
}

@Injectable()
export class DeliveriesRepository {
  constructor(private readonly database: Database) {}

  async add(transaction: Queryable, delivery: NewDelivery): Promise<string> {
    const { workspaceId, agentId, taskId, kind, payload } = delivery;
    const values = [workspaceId, agentId, taskId, kind, JSON.stringify(payload)];
    return onlyRow(await transaction.query<{ id: string }>('SELECT add_delivery($1, $2, $3, $4, $5) AS id', values)).id;
  }

  /** Deliveries that should have a job now. Each comes up again every few seconds until an attempt is recorded. */
  claimDue(limit: number): Promise<DueDelivery[]> {
    return this.database.query(
      `WITH claimed AS (
         UPDATE deliveries SET enqueue_at = now() + make_interval(secs => $2)
         WHERE id = ANY (ARRAY(
           SELECT id FROM deliveries d
           WHERE status = 'pending' AND enqueue_at <= now() AND NOT EXISTS (
             SELECT FROM deliveries earlier
             WHERE earlier.status = 'pending' AND earlier.order_key = d.order_key AND earlier.position < d.position
             OFFSET 0)
           ORDER BY enqueue_at LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED))
         RETURNING id, kind, attempts, position)
       SELECT id, kind, attempts FROM claimed ORDER BY position`,
      [limit, RECHECK_JOB_SECONDS],
    );
  }

  /** The delivery, unless that attempt has been recorded already. */
  async awaitingAttempt(id: string, attempts: number): Promise<Delivery | undefined> {
    const [delivery] = await this.database.query<Delivery>(
      `SELECT id, workspace_id AS "workspaceId", agent_id AS "agentId", task_id AS "taskId", kind, payload, attempts,
         created_at AS "createdAt"
       FROM deliveries WHERE id = $1 AND status = 'pending' AND attempts = $2`,
      [id, attempts],
    );
    return delivery;
  }

  /** Puts it off without using an attempt. */
  async postpone({ id, attempts }: Delivery, seconds: number): Promise<void> {
    await this.database.query(
      `UPDATE deliveries SET enqueue_at = now() + make_interval(secs => $3), next_attempt_at = now() + make_interval(secs => $3)
       WHERE id = $1 AND attempts = $2 AND status = 'pending'`,
      [id, attempts, seconds],
    );
  }

  /** A payload may hold a message, so it is kept only while a retry could need it. */
  async recordAttempt(
    delivery: Delivery,
    outcome: AttemptOutcome,
    next: { status: DeliveryStatus; retryInSeconds?: number },
    durationMs: number,
  ): Promise<void> {
    await this.database.query(
      `WITH attempted AS (
         UPDATE deliveries SET attempts = attempts + 1, status = $3, task_id = coalesce(task_id, $9),
           next_attempt_at = now() + make_interval(secs => $4),
           enqueue_at = now() + make_interval(secs => coalesce($4, 0)),
           finished_at = CASE WHEN $3 <> 'pending' THEN now() END,
           payload = CASE WHEN $3 IN ('succeeded', 'skipped') THEN '{}' ELSE payload END
         WHERE id = $1 AND attempts = $2 AND status = 'pending'
         RETURNING id, attempts, order_key),
       logged AS (
         INSERT INTO delivery_attempts (delivery_id, number, result, http_status, detail, duration_ms)
         SELECT id, attempts, $5, $6, $7, $8 FROM attempted)
       SELECT signal('outbox', '') FROM attempted WHERE order_key IS NOT NULL`,
      [
        delivery.id,
        delivery.attempts,
        next.status,
        next.retryInSeconds,
        outcome.result === 'retry' ? 'failed' : outcome.result,
        outcome.httpStatus,
        outcome.detail,
        Math.round(durationMs),
        outcome.taskId,
      ],
    );
  }

  async deleteOld(limit: number): Promise<number> {
    const deleted = await this.database.query(
      `DELETE FROM deliveries WHERE id = ANY (ARRAY(
         SELECT id FROM deliveries WHERE finished_at < now() - make_interval(days => $2) LIMIT $1)) RETURNING 1`,
      [limit, KEEP_DAYS],
    );
    return deleted.length;
  }

  /** Its alerts and invitations, which go with no agent. */
  async eraseOfWorkspace(transaction: Queryable, workspaceId: string): Promise<void> {
    await transaction.query('DELETE FROM deliveries WHERE agent_id IS NULL AND workspace_id = $1', [workspaceId]);
  }

  /** Returns whether there was anything to erase. */
  async eraseSomeOf(agentId: string, limit: number): Promise<boolean> {
    // Other pending ones stay: they are notices to other parties, or find by themselves that the agent is gone.
    const erased = await this.database.query(
      `DELETE FROM deliveries WHERE id = ANY (ARRAY(
         SELECT id FROM deliveries WHERE agent_id = $1 AND (status <> 'pending' OR kind = 'webhook') LIMIT $2))
       RETURNING 1`,
      [agentId, limit],
    );
    return erased.length > 0;
  }
}
