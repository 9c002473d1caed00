import { Injectable } from '@nestjs/common';
import { Database } from '#database';

export type Metric = 'accepted' | 'answered' | 'failed' | 'refused';

export interface Counted {
  agentId: string;
  /** Hours since 1970. */
  hour: number;
  metric: Metric;
  band: number;
}

export interface StepCount {
  step: number;
  metric: Metric;
  band: number;
  count: number;
}

@Injectable()
export class CountsRepository {
  constructor(private readonly database: Database) {}

  /** In key order, so that two processes cannot deadlock. */
  async add(counts: (Counted & { count: number })[]): Promise<void> {
    await this.database.query(
      `INSERT INTO activity_counts AS old
       SELECT a.id, to_timestamp(c.hour * 3600), c.metric, c.band, c.count, a.workspace_id
       FROM json_to_recordset($1) AS c("agentId" uuid, hour bigint, metric text, band integer, count integer)
       JOIN agents a ON a.id = c."agentId"
       JOIN workspaces w ON w.id = a.workspace_id AND w.deleted_at IS NULL ORDER BY 1, 2, 3, 4
       ON CONFLICT (agent_id, hour, metric, band) DO UPDATE SET count = old.count + excluded.count`,
      [JSON.stringify(counts)],
    );
  }

  /** Summed over the workspace's agents, deleted ones too, in steps counted from `start`. */
  since(workspaceId: string, start: Date, stepHours: number): Promise<StepCount[]> {
    return this.database.query(
      `SELECT floor(extract(epoch FROM c.hour - $2) / 3600 / $3)::integer AS step, c.metric, c.band,
         sum(c.count)::float8 AS count
       FROM activity_counts c WHERE c.workspace_id = $1 AND c.hour >= $2 GROUP BY 1, 2, 3`,
      [workspaceId, start, stepHours],
    );
  }

  async deleteOlderThan(days: number): Promise<void> {
    await this.database.query('DELETE FROM activity_counts WHERE hour < now() - make_interval(days => $1)', [days]);
  }
}
