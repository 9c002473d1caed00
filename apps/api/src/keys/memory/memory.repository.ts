import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '#database';
import { countCharacters, LIMITS } from '#protocol';
import { CURSOR_SHAPES, decodeCursor, mapPage, type Page, type PageQuery, toPage } from '../../http/index.js';

const KEY_TURNS = 10_000;

/** What one agent remembers of one key: all of its calls, or those of one context. */
export interface KeyConversation {
  keyId: string;
  agentId: string;
  onlyContextId: string | null;
}

export interface Turn {
  invocationId: string;
  agent: string;
  contextId: string;
  input: string;
  answer: string;
  createdAt: Date;
}

export type NewTurn = Omit<Turn, 'agent' | 'createdAt'>;

const TURN = `invocation_id AS "invocationId", (SELECT handle FROM agents WHERE id = agent_id) AS agent,
  context_id AS "contextId", input, answer, created_at AS "createdAt"`;
const IN_CONVERSATION = 'key_id = $1 AND agent_id = $2 AND ($3::text IS NULL OR context_id = $3)';
const NEWEST_THAT_FIT = `
  SELECT id FROM (
    SELECT id, sum(characters) OVER (ORDER BY id DESC) AS total FROM invoke_memory
    WHERE ${IN_CONVERSATION} ORDER BY id DESC LIMIT ${LIMITS.conversationTurns}) newest
  WHERE total <= ${LIMITS.conversationCharacters}`;

const valuesOf = ({ keyId, agentId, onlyContextId }: KeyConversation) => [keyId, agentId, onlyContextId];

/** Every read names a key, so that no memory can cross to another. */
@Injectable()
export class MemoryRepository {
  constructor(private readonly database: Database) {}

  /** Undefined if the call's key has no continuity, or its memory was erased after the call came. */
  async conversationOf(
    invocationId: string,
    from: Queryable = this.database,
  ): Promise<{ conversation: KeyConversation; epoch: number } | undefined> {
    const [row] = await from.query<KeyConversation & { epoch: number }>(
      `SELECT i.key_id AS "keyId", i.agent_id AS "agentId",
         CASE WHEN k.continuity = 'context' THEN i.context_id END AS "onlyContextId", i.memory_epoch AS epoch
       FROM invocations i JOIN api_keys k ON k.id = i.key_id
       WHERE i.id = $1 AND k.continuity <> 'none' AND k.memory_epoch = i.memory_epoch`,
      [invocationId],
    );
    if (!row) return undefined;
    const { epoch, ...conversation } = row;
    return { conversation, epoch };
  }

  /** Adds a turn, and drops the oldest that no longer fit. The newest always stays, if need be with its answer cut. */
  async remember(
    transaction: Queryable,
    conversation: KeyConversation,
    { invocationId, contextId, input, answer }: NewTurn,
  ): Promise<void> {
    const { keyId, agentId } = conversation;
    const asked = countCharacters(input);
    const kept = Array.from(answer.slice(0, 2 * LIMITS.conversationCharacters)).slice(
      0,
      LIMITS.conversationCharacters - asked,
    );
    await transaction.query(
      `INSERT INTO invoke_memory (key_id, agent_id, context_id, invocation_id, input, answer, characters)
       VALUES ($1, $2, $3, $4, $5, $6, $7)`,
      [
        keyId,
        agentId,
        contextId,
        invocationId,
        JSON.stringify(input),
        JSON.stringify(kept.join('')),
        asked + kept.length,
      ],
    );
    await transaction.query(
      `DELETE FROM invoke_memory WHERE ${IN_CONVERSATION} AND id NOT IN (${NEWEST_THAT_FIT})`,
      valuesOf(conversation),
    );
    await transaction.query(
      `DELETE FROM invoke_memory WHERE key_id = $1 AND id <= (
         SELECT id FROM invoke_memory WHERE key_id = $1 ORDER BY id DESC OFFSET ${KEY_TURNS} LIMIT 1)`,
      [keyId],
    );
  }

  /** Oldest first. */
  recall(conversation: KeyConversation): Promise<Turn[]> {
    return this.database.query(
      `SELECT ${TURN} FROM invoke_memory WHERE id IN (${NEWEST_THAT_FIT}) ORDER BY id`,
      valuesOf(conversation),
    );
  }

  async list(keyId: string, { cursor, limit }: PageQuery): Promise<Page<Turn>> {
    const rows = await this.database.query<Turn & { id: string }>(
      `SELECT id, ${TURN} FROM invoke_memory
       WHERE key_id = $1 AND ($2::bigint IS NULL OR id < $2) ORDER BY id DESC LIMIT $3`,
      [keyId, decodeCursor(cursor, CURSOR_SHAPES.number), limit + 1],
    );
    return mapPage(
      toPage(rows, limit, (row) => row.id),
      (row) => ({ ...row, id: undefined }),
    );
  }

  async count(keyId: string): Promise<number> {
    const [row] = await this.database.query<{ count: number }>(
      'SELECT count(*)::integer FROM invoke_memory WHERE key_id = $1',
      [keyId],
    );
    return row?.count ?? 0;
  }

  async erase(transaction: Queryable, keyId: string): Promise<void> {
    await transaction.query('DELETE FROM invoke_memory WHERE key_id = $1', [keyId]);
  }

  async deleteOld(days: number, limit: number): Promise<number> {
    const deleted = await this.database.query(
      `DELETE FROM invoke_memory WHERE id = ANY (ARRAY(
         SELECT id FROM invoke_memory WHERE created_at < now() - $1 * interval '24 hours' LIMIT $2)) RETURNING 1`,
      [days, limit],
    );
    return deleted.length;
  }
}
