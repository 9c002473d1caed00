import { Injectable } from '@nestjs/common';
import { Database, onlyRow, type Queryable, sqlList } from '#database';
import { ANONYMOUS } from '../../agents/index.js';
import { OPEN_TASK_STATES } from '../../common/index.js';
import type { LeftoversView } from './blocking.dto.js';

export interface Clearing {
  agentId: string;
  /** A caller's ID, or `ANONYMOUS`. */
  senderId: string;
  cause: 'blocked' | 'deleted';
}

/** A guest stands for all the subjects that came as it. */
const isSubjectOf = (guestId: string) => `(t.trust = 'outside' AND t.sender ->> 'guestId' = ${guestId}::uuid::text)`;
/** `$1` is a list of agents, and `$2` the caller, or null. */
const IS_SENDERS = `(t.caller_id = $2 OR ($2::uuid IS NULL AND t.caller_id IS NULL) OR ${isSubjectOf('$2')})`;
const OPEN_TASKS = `SELECT id FROM tasks t
  WHERE agent_id = ANY ($1) AND ${IS_SENDERS} AND state IN (${sqlList(OPEN_TASK_STATES)}) AND NOT answer_in_transit`;
const FAILED_ITEMS = `SELECT i.id FROM inbox_items i JOIN tasks t ON t.id = i.task_id
  WHERE i.agent_id = ANY ($1) AND i.state = 'dead' AND i.kind = 'message' AND t.agent_id = ANY ($1) AND ${IS_SENDERS}`;

const COLUMNS = 'agent_id AS "agentId", sender_id AS "senderId", cause';

const callerIdOf = (senderId: string) => (senderId === ANONYMOUS ? null : senderId);

export const ANY_CLEARING = 'EXISTS (SELECT FROM clearings)';

@Injectable()
export class ClearingsRepository {
  constructor(private readonly database: Database) {}

  async add(transaction: Queryable, { agentId, senderId, cause }: Clearing): Promise<void> {
    await transaction.query(
      `INSERT INTO clearings (agent_id, sender_id, cause) VALUES ($1, $2, $3)
       ON CONFLICT (agent_id, sender_id) DO UPDATE SET cause = $3, created_at = now()`,
      [agentId, senderId, cause],
    );
  }

  async callOff(transaction: Queryable, agentId: string, senderId: string): Promise<void> {
    await transaction.query(`DELETE FROM clearings WHERE agent_id = $1 AND sender_id = $2 AND cause = 'blocked'`, [
      agentId,
      senderId,
    ]);
  }

  async removeIfOlder({ agentId, senderId }: Clearing, seconds: number): Promise<void> {
    await this.database.query(
      'DELETE FROM clearings WHERE agent_id = $1 AND sender_id = $2 AND created_at < now() - make_interval(secs => $3)',
      [agentId, senderId, seconds],
    );
  }

  oldest(limit: number): Promise<Clearing[]> {
    return this.database.query(`SELECT ${COLUMNS} FROM clearings ORDER BY created_at LIMIT $1`, [limit]);
  }

  /** Nothing, once the clearing is called off. One statement, so that nothing sent after an unblock is in it. */
  async batchOf({ agentId, senderId }: Clearing, limit: number): Promise<{ taskIds: string[]; itemIds: string[] }> {
    const [batch] = await this.database.query<{ taskIds: string[]; itemIds: string[] }>(
      `SELECT ARRAY(${OPEN_TASKS} LIMIT $3) AS "taskIds", ARRAY(${FAILED_ITEMS} LIMIT $3) AS "itemIds"
       FROM clearings WHERE agent_id = ANY ($1) AND sender_id = $4`,
      [[agentId], callerIdOf(senderId), limit, senderId],
    );
    return batch ?? { taskIds: [], itemIds: [] };
  }

  async count(agentIds: string[], senderId: string, from: Queryable = this.database): Promise<LeftoversView> {
    const counted = await from.query<LeftoversView>(
      `SELECT (SELECT count(*)::integer FROM (${OPEN_TASKS}) tasks) AS count,
         (SELECT count(*)::integer FROM (${FAILED_ITEMS}) items) AS failed`,
      [agentIds, callerIdOf(senderId)],
    );
    return onlyRow(counted);
  }

  /** The workspace's agents at which a guest has written, or may be writing now. */
  async agentsReachedBy(
    guest: { id: string; workspaceId: string },
    from: Queryable = this.database,
  ): Promise<string[]> {
    const agents = await from.query<{ id: string }>(
      `SELECT id FROM agents a WHERE workspace_id = $2 AND deleted_at IS NULL AND (who_can_write = 'anyone'
         OR $1 = ANY (allowed_ids) OR EXISTS (SELECT FROM tasks WHERE agent_id = a.id AND caller_id = $1 OFFSET 0)
         OR EXISTS (SELECT FROM tasks t WHERE agent_id = a.id AND ${isSubjectOf('$1')}
           AND state IN (${sqlList([...OPEN_TASK_STATES, 'TASK_STATE_FAILED'])}) OFFSET 0))
       ORDER BY id`,
      [guest.id, guest.workspaceId],
    );
    return agents.map(({ id }) => id);
  }
}
