import pg from 'pg';
import type { ArchiveHeader, RowBatch } from '#archive';
import {
  appliedMigrations,
  dataTables,
  keyFingerprint,
  PORTABLE_TEXT,
  type Reader,
  type TableShape,
  usedSequences,
} from '#database';

const FETCH_CHARACTERS = 2 * 1024 * 1024;
/** A cursor is fetched by count, and any row may hold megabytes. */
const MAX_FETCH_ROWS = 200;

export interface Snapshot {
  header: ArchiveHeader;
  batches: AsyncIterable<RowBatch>;
}

/** Every table as of one moment. The connection stays in that transaction until it is closed. */
export async function openSnapshot(session: Reader): Promise<Snapshot> {
  await session.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY');
  await session.query(PORTABLE_TEXT);
  const tables = await dataTables(session);
  let rows = 0;
  // Counting also locks each table against a migration.
  for (const { name } of tables) {
    const [counted] = await session.query<{ count: string }>(`SELECT count(*) FROM ${pg.escapeIdentifier(name)}`);
    rows += Number(counted?.count);
  }
  const header = {
    createdAt: new Date().toISOString(),
    migrations: await appliedMigrations(session),
    keyFingerprint: (await keyFingerprint(session)) ?? '',
    sequences: await usedSequences(session),
    rows,
  };
  return { header, batches: batchesOf(session, tables) };
}

/** Values travel in their text form, which keeps `json` to the byte, U+0000 included. */
async function* batchesOf(session: Reader, tables: TableShape[]): AsyncGenerator<RowBatch> {
  for (const table of tables) {
    const columns = table.columns.map((column) => column.name);
    const values = columns.map((column) => `${pg.escapeIdentifier(column)}::text`).join(', ');
    await session.query(
      `DECLARE exported NO SCROLL CURSOR FOR
       SELECT to_json(ARRAY[${values}])::text AS line FROM ${pg.escapeIdentifier(table.name)}`,
    );
    for (let count = 1; ;) {
      const rows = (await session.query<{ line: string }>(`FETCH ${count} FROM exported`)).map((row) => row.line);
      if (rows.length === 0) break;
      yield { table: table.name, columns, rows };
      const average = rows.reduce((sum, row) => sum + row.length, 0) / rows.length;
      count = Math.min(count * 2, MAX_FETCH_ROWS, Math.ceil(FETCH_CHARACTERS / average));
    }
    await session.query('CLOSE exported');
  }
}
