import { Injectable } from '@nestjs/common';
import { Database } from '#database';
import { type Agent, ANONYMOUS } from '../agents/index.js';

const BYTES = 'octet_length(concat(handle, name, description, skills))';

/** Who looks. Both are null without a token. */
export interface Reader {
  callerId: string | null;
  /** Null for a guest too, who is outside even in the workspace that made it. */
  teamId: string | null;
}

export interface Listed extends Pick<Agent, 'handle' | 'name' | 'description' | 'skills'> {
  /** Whether the reader's workspace wrote the texts. A remote agent's come from its partner's card. */
  isOwnText: boolean;
  /** Of its texts, as they are stored. */
  bytes: number;
}

@Injectable()
export class DirectoryRepository {
  constructor(private readonly database: Database) {}

  /**
   * Only agents that the reader may write to leave the database, so that no search or cursor can tell of another.
   * It ends with the `limit`th, or with the one that takes their texts past `bytes`.
   */
  shownTo({ callerId, teamId }: Reader, afterHandle: string, limit: number, bytes: number): Promise<Listed[]> {
    return this.database.query(
      `WITH shown AS MATERIALIZED (
         SELECT handle, name, description, skills,
           workspace_id IS NOT DISTINCT FROM $2 AND remote IS NULL AND card_profile IS NULL AS "isOwnText"
         FROM agents
         WHERE deleted_at IS NULL AND handle > $4
           AND (workspace_id = $2
             OR (who_can_write <> 'team' AND $1::uuid IS NOT NULL AND allowed_ids @> ARRAY[$1::uuid])
             OR (who_can_write = 'anyone' AND discoverable))
           AND NOT EXISTS (SELECT FROM json_array_elements(blocked_senders) blocked WHERE blocked ->> 'id' = $3)
         ORDER BY handle LIMIT $5),
       running AS (
         SELECT count(*) OVER so_far AS nth, sum(${BYTES}) OVER so_far AS total
         FROM shown WINDOW so_far AS (ORDER BY handle ROWS UNBOUNDED PRECEDING))
       SELECT *, ${BYTES} AS bytes
       FROM (SELECT * FROM shown ORDER BY handle LIMIT (SELECT nth FROM running WHERE total > $6 LIMIT 1)) fitting
       ORDER BY handle`,
      [callerId, teamId, callerId ?? (teamId ? null : ANONYMOUS), afterHandle, limit, bytes],
    );
  }
}
