import { Injectable } from '@nestjs/common';
import { Database, LAST_30_DAYS, UTC_TODAY } from '#database';
import type { TokenUsage } from '#models';
import type { ModelDayView } from './hosted.dto.js';

@Injectable()
export class ModelUsageRepository {
  constructor(private readonly database: Database) {}

  /** `thoughtAloud` names the model, if it did. */
  async add(agentId: string, failed: boolean, usage: TokenUsage | undefined, thoughtAloud?: string): Promise<void> {
    await this.database.query(
      `INSERT INTO model_usage AS used (agent_id, day, calls, failures, input_tokens, output_tokens, thought_aloud)
       SELECT id, ${UTC_TODAY}, 1, $2, $3, $4, $5 FROM agents WHERE id = $1
       ON CONFLICT (agent_id, day) DO UPDATE SET calls = used.calls + 1, failures = used.failures + $2,
         input_tokens = used.input_tokens + $3, output_tokens = used.output_tokens + $4,
         thought_aloud = coalesce($5, used.thought_aloud)`,
      [agentId, Number(failed), usage?.inputTokens ?? 0, usage?.outputTokens ?? 0, thoughtAloud],
    );
  }

  async hasThoughtAloud(agentId: string, model: string): Promise<boolean> {
    const days = await this.database.query(
      'SELECT FROM model_usage WHERE agent_id = $1 AND thought_aloud = $2 LIMIT 1',
      [agentId, model],
    );
    return days.length > 0;
  }

  days(agentId: string): Promise<ModelDayView[]> {
    return this.database.query(
      `SELECT to_char(days.day, 'YYYY-MM-DD') AS day, coalesce(calls, 0) AS calls, coalesce(failures, 0) AS failures,
         coalesce(input_tokens, 0)::float8 AS "inputTokens", coalesce(output_tokens, 0)::float8 AS "outputTokens"
       FROM ${LAST_30_DAYS} LEFT JOIN model_usage used ON used.agent_id = $1 AND used.day = days.day ORDER BY days.day`,
      [agentId],
    );
  }
}
