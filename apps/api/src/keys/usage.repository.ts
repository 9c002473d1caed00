import { Injectable } from '@nestjs/common';
import { Database, LAST_30_DAYS, type Queryable, UTC_TODAY } from '#database';
import type { TokenUsage } from '#models';
import type { InvokeDayView } from './api-key.dto.js';

export interface KeyUse {
  id: string;
  usedToday: number;
  lastUsedAt: Date | null;
}

/** The counts behind a key's budget. */
@Injectable()
export class UsageRepository {
  constructor(private readonly database: Database) {}

  /** Spends one of today's invokes, or returns the seconds until tomorrow. */
  async spend(transaction: Queryable, keyId: string, budget: number): Promise<number | undefined> {
    const [refused] = await transaction.query<{ wait: number }>(
      `WITH spent AS (
         INSERT INTO api_key_usage AS used (key_id, day, invokes) SELECT $1, ${UTC_TODAY}, 1 WHERE $2::integer > 0
         ON CONFLICT (key_id, day) DO UPDATE SET invokes = used.invokes + 1, last_used_at = now() WHERE used.invokes < $2
         RETURNING 1)
       SELECT ceil(extract(epoch FROM ${UTC_TODAY} + 1 - (now() AT TIME ZONE 'UTC')))::integer AS wait
       WHERE NOT EXISTS (SELECT FROM spent)`,
      [keyId, budget],
    );
    return refused?.wait;
  }

  /** Gives an invocation's unit back to the day that it was taken from. */
  async refund(transaction: Queryable, invocationId: string): Promise<void> {
    await transaction.query(
      `UPDATE api_key_usage u SET invokes = invokes - 1
       FROM invocations i WHERE i.id = $1 AND u.key_id = i.key_id AND u.day = i.day`,
      [invocationId],
    );
  }

  /** Adds to the day that the invocation was counted in. */
  async addTokens(
    transaction: Queryable,
    invocationId: string,
    { inputTokens, outputTokens }: TokenUsage,
  ): Promise<void> {
    await transaction.query(
      `UPDATE api_key_usage u SET input_tokens = input_tokens + $2, output_tokens = output_tokens + $3
       FROM invocations i WHERE i.id = $1 AND u.key_id = i.key_id AND u.day = i.day`,
      [invocationId, inputTokens, outputTokens],
    );
  }

  useOf(keyIds: string[]): Promise<KeyUse[]> {
    return this.database.query(
      `SELECT id, CASE WHEN day = ${UTC_TODAY} THEN invokes ELSE 0 END AS "usedToday", last_used_at AS "lastUsedAt"
       FROM unnest($1::uuid[]) id, LATERAL (SELECT * FROM api_key_usage WHERE key_id = id ORDER BY day DESC LIMIT 1) last`,
      [keyIds],
    );
  }

  days(workspaceId: string, onlyKeyId?: string): Promise<InvokeDayView[]> {
    return this.database.query(
      `SELECT to_char(day, 'YYYY-MM-DD') AS day, coalesce(sum(invokes), 0)::float8 AS invokes,
         coalesce(sum(input_tokens), 0)::float8 AS "inputTokens", coalesce(sum(output_tokens), 0)::float8 AS "outputTokens"
       FROM ${LAST_30_DAYS} LEFT JOIN (
         SELECT u.* FROM api_key_usage u JOIN api_keys k ON k.id = u.key_id
         WHERE k.workspace_id = $1 AND ($2::uuid IS NULL OR k.id = $2)) used USING (day)
       GROUP BY days.day ORDER BY days.day`,
      [workspaceId, onlyKeyId],
    );
  }
}
