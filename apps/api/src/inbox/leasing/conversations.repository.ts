import { Injectable } from '@nestjs/common';
import { Database, sqlList } from '#database';
import { LIMITS, type Trust } from '#protocol';
import { DISREGARDED_TASK_STATES } from '../../common/index.js';
import type { StoredMessage } from '../../tasks/index.js';

const firstPosition = (
  task: string,
) => `(SELECT position FROM (SELECT * FROM inbox_items WHERE task_id = ${task}.id OFFSET 0) i
  WHERE kind = 'message' AND event_seq = 1)`;

/** Tasks of one group commit have the same time, and only their items show which came first. */
const newestTurns = (candidates: string) => `
  SELECT t.id AS "taskId", trust_mark(t.trust, t.relayed_from_seq, e.seq) AS trust, e.message
  FROM tasks own, LATERAL (
    SELECT * FROM (SELECT t.id, t.trust, t.relayed_from_seq, t.created_at, ${firstPosition('t')} AS position
      FROM ${candidates} t
      WHERE t.context_id = own.context_id AND t.agent_id = own.agent_id AND t.created_at <= own.created_at
        AND t.state NOT IN (${sqlList(DISREGARDED_TASK_STATES)}) AND t.resent_as IS NULL
      ORDER BY t.created_at DESC OFFSET 0) t
    WHERE position < ${firstPosition('own')} ORDER BY created_at DESC, position DESC LIMIT $2) t,
  LATERAL (
    SELECT seq, message FROM task_events e WHERE task_id = t.id AND in_history AND NOT EXISTS (
      SELECT FROM (SELECT * FROM inbox_items WHERE task_id = t.id OFFSET 0) i
      WHERE (state = 'held' AND event_seq <= e.seq) OR (approval = 'awaited' AND event_seq = e.seq))
    ORDER BY seq DESC LIMIT $2) e
  WHERE own.id = $1 ORDER BY t.position DESC, e.seq DESC LIMIT $2`;

const OF_CALLER = newestTurns('(SELECT * FROM tasks WHERE caller_id = own.caller_id)');
const OF_NAMED = newestTurns('(SELECT * FROM tasks WHERE id = ANY ($3) AND caller_id IS NULL OFFSET 0)');

export interface StoredTurn {
  taskId: string;
  trust: Trust;
  message: StoredMessage;
}

/**
 * Reads the latest turns, newest first, of the tasks that came before one in its context and at its agent. It leaves
 * out rejected and canceled tasks, those that were sent again, and what a person holds back or has not approved.
 */
@Injectable()
export class ConversationsRepository {
  constructor(private readonly database: Database) {}

  ofSameCaller(taskId: string): Promise<StoredTurn[]> {
    return this.database.query(OF_CALLER, [taskId, LIMITS.conversationTurns]);
  }

  ofAnonymousTasks(taskId: string, named: string[]): Promise<StoredTurn[]> {
    return this.database.query(OF_NAMED, [taskId, LIMITS.conversationTurns, named]);
  }
}
