import { Injectable } from '@nestjs/common';
import { Database } from '#database';

export interface CardRead {
  agentId: string;
  failures: number;
}

/** An agent that is remote no more may still have a failed card, or tasks to take back. */
export const ANY_EVER_REMOTE = 'EXISTS (SELECT FROM remote_agents)';

@Injectable()
export class CardsRepository {
  constructor(private readonly database: Database) {}

  /** Those that are due, that a person has retried, or that failed before a message got through. Or just the one. */
  claim(limit: number, agentId?: string): Promise<CardRead[]> {
    return this.database.query(
      `UPDATE remote_agents SET card_read_at = clock_timestamp(), card_due_at = now() + interval '1 minute'
       WHERE agent_id = ANY (ARRAY(
         SELECT r.agent_id FROM remote_agents r JOIN agents a ON a.id = r.agent_id LEFT JOIN agent_health h USING (agent_id)
         WHERE (a.remote IS NOT NULL OR card_failures > 0) AND a.halted_at IS NULL AND a.deleted_at IS NULL AND coalesce(a.id = $2,
           card_due_at <= now() OR h.retried_at > card_read_at OR card_failures > 0 AND h.succeeded_at > card_read_at)
         ORDER BY card_due_at LIMIT $1 FOR NO KEY UPDATE OF r SKIP LOCKED))
       RETURNING agent_id AS "agentId", card_failures AS failures`,
      [limit, agentId],
    );
  }

  /** Unless the agent was saved again meanwhile, which has made its card due. */
  async noteRead({ agentId, failures }: CardRead, dueInSeconds: number): Promise<void> {
    await this.database.query(
      `UPDATE remote_agents SET card_failures = $2,
         card_due_at = CASE WHEN card_due_at > now() THEN now() + make_interval(secs => $3) ELSE card_due_at END
       WHERE agent_id = $1`,
      [agentId, failures, dueInSeconds],
    );
  }
}
