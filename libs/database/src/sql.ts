import pg from 'pg';

/** The lowest ID, from which a walk in the order of IDs starts. */
export const NIL_ID = '00000000-0000-0000-0000-000000000000';

/** SQL for today's date in UTC, by the database's clock, which every process shares. */
export const UTC_TODAY = `(now() AT TIME ZONE 'UTC')::date`;

/** SQL for a table `days` of the last 30 dates. */
export const LAST_30_DAYS = `(SELECT ${UTC_TODAY} - ago AS day FROM generate_series(0, 29) ago) days`;

/** Constants as SQL, for `IN (…)` or `ARRAY[…]`. Unlike a parameter, they let the planner choose a partial index. */
export function sqlList(values: readonly string[]): string {
  return values.map((value) => pg.escapeLiteral(value)).join(', ');
}
