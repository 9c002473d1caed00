import { Injectable } from '@nestjs/common';
import { Database, Grouper, type Queryable, sqlList, UTC_TODAY } from '#database';
import type { TokenUsage } from '#models';
import type { Part } from '#protocol';
import { SETTLED_TASK_STATES } from '../../common/index.js';
import { INVOKE_LIMITS } from '../invoke-limits.js';
import type { Outcome, TaskStatusEvent } from './outcome.js';

/** Few, since each may hold an answer of a megabyte. */
const READ_TOGETHER = 16;
const REPEAT_WINDOW_START = `now() - interval '${INVOKE_LIMITS.repeatSeconds} seconds'`;
const UNCLAIMED = `(i.created_at <= clock_timestamp() - interval '${INVOKE_LIMITS.waitSeconds} seconds'
  AND NOT EXISTS (SELECT FROM inbox_items WHERE task_id = i.id AND leased_at IS NOT NULL OFFSET 0))`;
const EXPIRED = '(SELECT i.expires_at <= agent_clock(a) FROM agents a WHERE a.id = i.agent_id)';

export interface Invocation {
  id: string;
  keyId: string;
  agentId: string;
  contextId: string;
  usage: TokenUsage | null;
  outcome: Outcome | null;
  /** Its task's, which does not exist while the input is being moderated. */
  status: TaskStatusEvent | null;
  /** Nobody leased it in time. */
  unclaimed: boolean;
  expired: boolean;
}

export type InvocationKey = Pick<Invocation, 'id' | 'keyId'>;

export interface NewInvocation extends Pick<Invocation, 'id' | 'keyId' | 'agentId' | 'contextId'> {
  /** The key's when the call came. A call from before an erasure stays out of the memory. */
  memoryEpoch: number;
  repeatKey: string;
  textDigest: string;
}

export const ANY_INVOKE_RUNNING = '(SELECT min(created_at) FROM invocations WHERE outcome IS NULL) IS NOT NULL';

@Injectable()
export class InvocationsRepository {
  private readonly reads = new Grouper((ids: string[]) => this.findAll(this.database, ids), READ_TOGETHER);

  constructor(private readonly database: Database) {}

  async find({ id, keyId }: InvocationKey, transaction?: Queryable): Promise<Invocation | undefined> {
    return transaction ? (await this.findAll(transaction, [id]))[0] : this.reads.run(keyId, id);
  }

  async latestWith(transaction: Queryable, repeatKey: string) {
    const [latest] = await transaction.query<Pick<Invocation, 'id' | 'outcome'> & { textDigest: string }>(
      `SELECT id, outcome, text_digest AS "textDigest" FROM invocations
       WHERE repeat_key = $1 AND created_at > ${REPEAT_WINDOW_START} ORDER BY created_at DESC LIMIT 1`,
      [repeatKey],
    );
    return latest;
  }

  async add(transaction: Queryable, invocation: NewInvocation): Promise<void> {
    const { id, keyId, agentId, repeatKey, textDigest, contextId, memoryEpoch } = invocation;
    await transaction.query(
      `INSERT INTO invocations (id, key_id, agent_id, repeat_key, text_digest, context_id, memory_epoch, day, expires_at)
       SELECT $1, $2, a.id, $4, $5, $6, $7, ${UTC_TODAY}, agent_clock(a) + make_interval(secs => $8)
       FROM agents a WHERE a.id = $3`,
      [id, keyId, agentId, repeatKey, textDigest, contextId, memoryEpoch, INVOKE_LIMITS.workSeconds],
    );
  }

  /** Wakes every call that waits for it. */
  async setOutcome(transaction: Queryable, id: string, outcome: Outcome): Promise<void> {
    await transaction.query(`UPDATE invocations SET outcome = $2 WHERE id = $1 RETURNING signal('task', id::text)`, [
      id,
      JSON.stringify(outcome),
    ]);
  }

  async inputOf(transaction: Queryable, id: string): Promise<Part[]> {
    const [first] = await transaction.query<{ message: { parts: Part[] } }>(
      'SELECT message FROM task_events WHERE task_id = $1 AND seq = 1',
      [id],
    );
    return first?.message.parts ?? [];
  }

  async setUsage(transaction: Queryable, id: string, usage: TokenUsage): Promise<void> {
    await transaction.query('UPDATE invocations SET usage = $2 WHERE id = $1', [id, JSON.stringify(usage)]);
  }

  /** Those without an outcome whose task has settled or whose time is up. */
  due(limit: number): Promise<InvocationKey[]> {
    return this.database.query(
      `SELECT id, key_id AS "keyId" FROM invocations i WHERE outcome IS NULL AND (${UNCLAIMED} OR ${EXPIRED} OR (
         SELECT state IN (${sqlList(SETTLED_TASK_STATES)}) FROM tasks WHERE id = i.id))
       ORDER BY created_at LIMIT $1`,
      [limit],
    );
  }

  async deleteOld(limit: number): Promise<number> {
    const deleted = await this.database.query(
      `DELETE FROM invocations WHERE id = ANY (ARRAY(
         SELECT id FROM invocations WHERE created_at < ${REPEAT_WINDOW_START} AND outcome IS NOT NULL LIMIT $1))
       RETURNING 1`,
      [limit],
    );
    return deleted.length;
  }

  private async findAll(from: Queryable, ids: string[]): Promise<(Invocation | undefined)[]> {
    const found = await from.query<Invocation>(
      `SELECT i.id, i.key_id AS "keyId", i.agent_id AS "agentId", i.context_id AS "contextId", i.usage, i.outcome,
         ${UNCLAIMED} AS unclaimed, ${EXPIRED} AS expired,
         (SELECT json_build_object('state', t.state, 'author', e.author, 'message', e.message)
          FROM tasks t JOIN task_events e ON e.task_id = t.id AND e.seq = t.status_seq WHERE t.id = i.id) AS status
       FROM invocations i WHERE i.id = ANY ($1)`,
      [ids],
    );
    return ids.map((id) => found.find((invocation) => invocation.id === id));
  }
}
