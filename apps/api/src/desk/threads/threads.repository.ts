import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '#database';
import type { Trust } from '#protocol';
import type { TaskEvent } from '../../tasks/index.js';
import { senderColumns } from '../senders.js';
import type { TaskRow } from './task-summary.js';

const LONGEST_CHAIN = 1000;

export interface EventRow extends TaskEvent {
  operator: string | null;
  trust: Trust;
  createdAt: Date;
}

/** OFFSET 0 keeps the planner on the indexes by task, away from those that start with the agent. */
@Injectable()
export class ThreadsRepository {
  constructor(private readonly database: Database) {}

  /** In the order given. With an agent's ID, only that agent's. */
  tasks(ids: string[], agentId: string | null): Promise<TaskRow[]> {
    return this.database.query(
      `SELECT t.id, a.workspace_id AS "workspaceId", CASE WHEN a.deleted_at IS NULL THEN a.handle END AS agent,
         t.state, t.answer_in_transit AS "answerInTransit", trust_mark(t.trust, t.relayed_from_seq) AS trust,
         t.context_id AS "contextId", t.hop, t.last_seq AS "lastSeq", t.with_person AS "withPerson",
         ${senderColumns('t')},
         t.created_at AS "createdAt", t.status_at AS "updatedAt", t.resent_as AS "resentAs",
         (SELECT message FROM task_events WHERE task_id = t.id AND seq = 1) AS "firstMessage",
         (SELECT json_build_object('id', id, 'state', state, 'heldFor', held_for,
             'attempt', attempt, 'problem', fault_detail)
           FROM (SELECT * FROM inbox_items WHERE task_id = t.id OFFSET 0) i
           WHERE kind = 'message' AND state <> 'done' ORDER BY state <> 'held', position LIMIT 1) AS item
       FROM unnest($1::uuid[]) WITH ORDINALITY wanted(id, n)
       CROSS JOIN LATERAL (SELECT * FROM tasks WHERE id = wanted.id OFFSET 0) t JOIN agents a ON a.id = t.agent_id
       WHERE $2::uuid IS NULL OR t.agent_id = $2 ORDER BY wanted.n`,
      [ids, agentId],
    );
  }

  async isAgentsTask(id: string, agentId: string): Promise<boolean> {
    const [task] = await this.database.query<{ agentId: string }>(
      'SELECT agent_id AS "agentId" FROM tasks WHERE id = $1',
      [id],
    );
    return task?.agentId === agentId;
  }

  events({ id, lastSeq }: TaskRow, afterSeq: number): Promise<EventRow[]> {
    return this.database.query(
      `SELECT e.seq, e.author, e.state, e.message, e.in_history AS "inHistory", e.artifacts, e.aside,
         e.created_at AS "createdAt", o.name AS operator, trust_mark(t.trust, t.relayed_from_seq, e.seq) AS trust
       FROM task_events e LEFT JOIN operator_events o USING (task_id, seq)
       CROSS JOIN (SELECT trust, relayed_from_seq FROM tasks WHERE id = $1) t
       WHERE e.task_id = $1 AND ($2 = 0 OR e.seq > $2) AND e.seq <= $3 ORDER BY e.seq`,
      [id, afterSeq, lastSeq],
    );
  }

  /** The task and those that led to it, first hop first. */
  chain(lastTaskId: string): Promise<{ id: string; hop: number }[]> {
    return this.database.query(
      `WITH RECURSIVE chain AS (
         SELECT id, hop, parent_task_id, 1 AS depth FROM tasks WHERE id = $1
         UNION ALL
         SELECT t.id, t.hop, t.parent_task_id, depth + 1
         FROM chain, LATERAL (SELECT * FROM tasks WHERE id = chain.parent_task_id OFFSET 0) t WHERE depth < $2)
       SELECT id, hop FROM chain ORDER BY depth DESC`,
      [lastTaskId, LONGEST_CHAIN],
    );
  }

  async markOperatorEvent(transaction: Queryable, taskId: string, seq: number, name: string): Promise<void> {
    await transaction.query('INSERT INTO operator_events VALUES ($1, $2, $3)', [taskId, seq, name]);
  }
}
