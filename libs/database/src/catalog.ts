import type { Queryable } from './database.js';
import { MIGRATIONS } from './migrations/index.js';
import { sqlList } from './sql.js';

export type Reader = Pick<Queryable, 'query'>;

export interface TableShape {
  name: string;
  /** In their order, without those that the database computes. */
  columns: { name: string; type: string }[];
}

/** For an export's or an import's transaction: pins the text form of values, and lifts the limits on its time. */
export const PORTABLE_TEXT = `SELECT set_config(name, value, true) FROM (VALUES
  ('DateStyle', 'ISO, YMD'), ('IntervalStyle', 'postgres'), ('TimeZone', 'UTC'), ('bytea_output', 'hex'),
  ('extra_float_digits', '1'), ('statement_timeout', '0'), ('idle_in_transaction_session_timeout', '0')
) settings (name, value)`;

/** A condition on `pg_class c`: it is in Restante's schema, and no extension brought it. */
export const IN_OUR_SCHEMA = `c.relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
  AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')`;

/** Restante's own. Its schema may hold other programs' too. */
export const TABLES = ['migrations', ...MIGRATIONS.flatMap(({ tables }) => tables)];

/** A query for the OIDs of those tables and of their sequences. */
export const OUR_RELATIONS = `
  WITH ours AS (SELECT c.oid FROM pg_class c WHERE c.relname IN (${sqlList(TABLES)}) AND ${IN_OUR_SCHEMA})
  SELECT oid FROM ours UNION ALL
  SELECT s.seqrelid FROM pg_sequence s JOIN pg_depend d ON d.classid = 'pg_class'::regclass AND d.objid = s.seqrelid
  WHERE d.refclassid = 'pg_class'::regclass AND d.refobjid IN (SELECT oid FROM ours)`;

/** The records of migrations and routines, and the search index, which is made again from the tasks. */
const DERIVED_TABLES = ['migrations', 'installed_routines', 'search_entries', 'search_progress'];

/** The tables that hold data. The job queue has its own schema. */
export function dataTables(reader: Reader): Promise<TableShape[]> {
  return reader.query(
    `SELECT c.relname AS name, (
       SELECT json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum)
       FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '') AS columns
     FROM pg_class c WHERE c.relkind = 'r' AND c.relname NOT IN (${sqlList(DERIVED_TABLES)})
       AND c.oid IN (${OUR_RELATIONS})
     ORDER BY c.relname`,
  );
}

/** The last value of each of those tables' sequences that has been used. */
export async function usedSequences(reader: Reader): Promise<Record<string, string>> {
  const rows = await reader.query<{ name: string; value: string }>(
    `SELECT relname AS name, last_value::text AS value
     FROM pg_class JOIN pg_sequences ON schemaname = current_schema() AND sequencename = relname
     WHERE oid IN (${OUR_RELATIONS}) AND relname <> 'migrations_id_seq' AND last_value IS NOT NULL ORDER BY 1`,
  );
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]));
}

export async function appliedMigrations(reader: Reader): Promise<string[]> {
  const rows = await reader.query<{ name: string }>('SELECT name FROM migrations ORDER BY id');
  return rows.map((row) => row.name);
}
