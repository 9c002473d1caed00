import { Injectable } from '@nestjs/common';
import { Database, Grouper, type Queryable } from '#database';

interface CountedRequest {
  subject: string;
  perMinute: number;
}

/** The counts behind every limit on a rate. An inbox's hourly limits are counted by the routines beside this file. */
@Injectable()
export class LimitsRepository {
  private readonly requests = new Grouper((requests: CountedRequest[]) => this.takeRequests(requests));

  constructor(private readonly database: Database) {}

  /** Counts a request, or returns the seconds until there is room for one. `subject` is shaped like an ID. */
  takeRequest(subject: string, perMinute: number): Promise<number | undefined> {
    return this.requests.run(subject, { subject, perMinute });
  }

  /** Counts one use of something rare, or returns the seconds until there is room. `subject` is stored as a hash. */
  async takeHourly(subject: string, perHour: number, from: Queryable = this.database): Promise<number | undefined> {
    const [taken] = await from.query<{ wait: number | null }>('SELECT take_hourly($1, $2) AS wait', [subject, perHour]);
    return taken?.wait ?? undefined;
  }

  async forgetOld(limit: number): Promise<number> {
    const deleted = await this.database.query(
      `DELETE FROM admissions WHERE ctid = ANY (ARRAY(
         SELECT ctid FROM admissions WHERE created_at < now() - interval '1 hour' LIMIT $1)) RETURNING 1`,
      [limit],
    );
    return deleted.length;
  }

  /** Returns whether there was anything to erase. */
  async eraseSomeOf(agentId: string, limit: number): Promise<boolean> {
    const erased = await this.database.query(
      'DELETE FROM admissions WHERE ctid = ANY (ARRAY(SELECT ctid FROM admissions WHERE agent_id = $1 LIMIT $2)) RETURNING 1',
      [agentId, limit],
    );
    return erased.length > 0;
  }

  /** Subjects are locked in order, so that two groups cannot deadlock. */
  private async takeRequests(requests: CountedRequest[]): Promise<(number | undefined)[]> {
    const rows = await this.database.query<{ wait: number | null }>(
      `WITH taken AS MATERIALIZED (
         SELECT n, take_request(subject, per_minute) AS wait FROM (
           SELECT * FROM unnest($1::uuid[], $2::integer[]) WITH ORDINALITY r(subject, per_minute, n)
           ORDER BY subject, n OFFSET 0) ordered)
       SELECT wait FROM taken ORDER BY n`,
      [requests.map(({ subject }) => subject), requests.map(({ perMinute }) => perMinute)],
    );
    return rows.map(({ wait }) => wait ?? undefined);
  }
}
