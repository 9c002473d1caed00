import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '#database';
import type { DeliveryStatus } from '../delivery.js';
import { type AttemptView, type DeliveryView, SHOWN_ATTEMPTS } from './delivery-log.dto.js';

export interface LogEntry {
  id: string;
  position: string;
  workspaceId: string;
  agentId: string | null;
  taskId: string | null;
  kind: string;
  status: DeliveryStatus;
}

const ENTRY = 'id, position, workspace_id AS "workspaceId", agent_id AS "agentId", task_id AS "taskId", kind, status';
const DUE_NOW = `status = 'pending', next_attempt_at = now(), enqueue_at = now(), finished_at = NULL`;

@Injectable()
export class DeliveryLogRepository {
  constructor(private readonly database: Database) {}

  /** Narrowed only in the ways that an index serves. The caller filters the rest. */
  newestFirst(
    filter: Partial<LogEntry> & { workspaceId: string },
    before: string | undefined,
    limit: number,
  ): Promise<LogEntry[]> {
    const { workspaceId, status, agentId, kind } = filter;
    const [range, values] =
      status === 'failed'
        ? [`workspace_id = $3 AND status = 'failed'`, [workspaceId]]
        : agentId && kind
          ? ['agent_id = $3 AND kind = $4', [agentId, kind]]
          : ['workspace_id = $3', [workspaceId]];
    return this.database.query(
      `SELECT ${ENTRY} FROM deliveries WHERE ${range} AND ($1::bigint IS NULL OR position < $1)
       ORDER BY position DESC LIMIT $2`,
      [before, limit, ...values],
    );
  }

  async find(id: string): Promise<LogEntry | undefined> {
    return (await this.database.query<LogEntry>(`SELECT ${ENTRY} FROM deliveries WHERE id = $1`, [id]))[0];
  }

  async views(ids: string[]): Promise<DeliveryView[]> {
    const [deliveries, attempts] = await Promise.all([
      this.database.query<Omit<DeliveryView, 'attempts'>>(
        `SELECT d.id, d.kind, d.status, d.next_attempt_at AS "nextAttemptAt", d.created_at AS "createdAt",
           (SELECT handle FROM agents WHERE id = d.agent_id AND deleted_at IS NULL) AS agent,
           (SELECT CASE WHEN agent_id = d.agent_id THEN id END FROM tasks WHERE id = d.task_id) AS "taskId"
         FROM deliveries d WHERE d.id = ANY ($1) ORDER BY d.position DESC`,
        [ids],
      ),
      this.database.query<{ of: string } & Pick<AttemptView, keyof AttemptView>>(
        `SELECT wanted AS of, latest.* FROM unnest($1::uuid[]) wanted, LATERAL (
           SELECT number, result, http_status AS "httpStatus", detail, duration_ms AS "durationMs", created_at AS "createdAt"
           FROM delivery_attempts WHERE delivery_id = wanted ORDER BY number DESC LIMIT $2) latest`,
        [ids, SHOWN_ATTEMPTS],
      ),
    ]);
    return deliveries.map((delivery) => ({
      ...delivery,
      attempts: attempts.flatMap(({ of, ...attempt }) => (of === delivery.id ? attempt : [])),
    }));
  }

  /** False if it has succeeded or is no longer needed. */
  async retry(transaction: Queryable, id: string): Promise<boolean> {
    const due = await transaction.query(
      `UPDATE deliveries SET ${DUE_NOW} WHERE id = $1 AND status IN ('pending', 'failed') RETURNING signal('outbox', '')`,
      [id],
    );
    return due.length > 0;
  }

  /** The tasks of those that were given up. */
  async failedTaskIds({ workspaceId, agentId, kind }: Partial<LogEntry>, since: Date): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(
      `SELECT DISTINCT task_id AS id FROM deliveries WHERE workspace_id = $1 AND status = 'failed' AND finished_at >= $2
         AND ($3::uuid IS NULL OR agent_id = $3) AND kind = $4 AND task_id IS NOT NULL`,
      [workspaceId, since, agentId, kind],
    );
    return rows.map(({ id }) => id);
  }

  /** Those that were given up, and those that wait for their next attempt. */
  async retryFailures(
    transaction: Queryable,
    filter: Partial<LogEntry>,
    since: Date,
    exceptKinds: string[],
  ): Promise<number> {
    const [due] = await transaction.query<{ count: number }>(
      `WITH due AS (
         UPDATE deliveries d SET ${DUE_NOW} WHERE workspace_id = $1 AND (
             (status = 'failed' AND finished_at >= $2) OR (status = 'pending' AND next_attempt_at > now() AND EXISTS (
               SELECT FROM delivery_attempts WHERE delivery_id = d.id AND created_at >= $2)))
           AND ($3::uuid IS NULL OR agent_id = $3) AND ($4::text IS NULL OR kind = $4) AND kind <> ALL ($5) RETURNING 1)
       SELECT count(*)::integer, signal('outbox', '') FROM due`,
      [filter.workspaceId, since, filter.agentId, filter.kind, exceptKinds],
    );
    return due?.count ?? 0;
  }
}
