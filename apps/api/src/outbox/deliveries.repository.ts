import { Injectable } from '@nestjs/common';
import { Database, onlyRow, type Queryable } from '#database';
import type { AttemptOutcome, Delivery, DeliveryStatus } from './delivery.js';

const RECHECK_JOB_SECONDS = 10;
const KEEP_DAYS = 30;

const CLAIM_DUE = { name: 'claim-deliveries', text: 'SELECT id, kind, attempts FROM claim_deliveries($1, $2, $3)' };
const RECORD_ATTEMPTS = { name: 'record-attempts', text: 'SELECT record_attempts($1)' };

/** An attempt that was made, and the status that it leaves its delivery in. */
export interface Attempt {
  delivery: Delivery;
  outcome: AttemptOutcome;
  durationMs: number;
  status: DeliveryStatus;
  retryInSeconds?: number;
}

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
  claimDue(limit: number, exceptKinds: string[]): Promise<DueDelivery[]> {
    return this.database.query(CLAIM_DUE, [limit, RECHECK_JOB_SECONDS, exceptKinds]);
  }

  /** The deliveries, but for those whose attempt has been recorded already. */
  awaitingAttempt(due: DueDelivery[]): Promise<Delivery[]> {
    return this.database.query(
      `SELECT d.id, workspace_id AS "workspaceId", agent_id AS "agentId", task_id AS "taskId", kind, payload, d.attempts,
         created_at AS "createdAt"
       FROM unnest($1::uuid[], $2::integer[]) due(id, attempts), LATERAL (SELECT * FROM deliveries WHERE id = due.id OFFSET 0) d
       WHERE status = 'pending' AND d.attempts = due.attempts ORDER BY position`,
      [due.map(({ id }) => id), due.map(({ attempts }) => attempts)],
    );
  }

  /** Puts it off without using an attempt. */
  async postpone({ id, attempts }: Delivery, seconds: number): Promise<void> {
    await this.database.query(
      `UPDATE deliveries SET enqueue_at = now() + make_interval(secs => $3), next_attempt_at = now() + make_interval(secs => $3)
       WHERE id = $1 AND attempts = $2 AND status = 'pending'`,
      [id, attempts, seconds],
    );
  }

  async recordAttempts(attempts: Attempt[]): Promise<void> {
    const rows = attempts.map(({ delivery, outcome, status, retryInSeconds, durationMs }) => ({
      id: delivery.id,
      attempts: delivery.attempts,
      status,
      retryInSeconds,
      result: outcome.result === 'retry' ? 'failed' : outcome.result,
      httpStatus: outcome.httpStatus,
      detail: outcome.detail?.toWellFormed(),
      durationMs: Math.round(durationMs),
      taskId: outcome.taskId,
    }));
    if (rows.length > 0) await this.database.query(RECORD_ATTEMPTS, [JSON.stringify(rows)]);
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
