import { randomBytes } from 'node:crypto';
import type { Reader } from './catalog.js';

/** About 256 KiB. A small write may fit in a page that the database has already, however full the disk. */
const ROWS = 256;

/** Makes the database take new room on its disk, and give it back. Rejects as a real write would. */
export async function tryWriting(database: Reader): Promise<void> {
  const table = `trial_${randomBytes(8).toString('hex')}`;
  // The statements of one query are one transaction.
  await database.query(
    `CREATE UNLOGGED TABLE ${table} AS SELECT repeat('x', 1000) AS filler FROM generate_series(1, ${ROWS});
     DROP TABLE ${table}`,
  );
}
