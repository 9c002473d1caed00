import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { type ArchiveHeader, type OnProgress, readArchive } from '#archive';
import {
  applyMigrations,
  type Database,
  installRoutines,
  lockSchema,
  PORTABLE_TEXT,
  replaceKey,
  type Routines,
  shutOutOtherRoles,
  unknownMigration,
} from '#database';
import { firstTable, TableLoader } from './load.repository.js';
import { eraseLostSecrets, type LostSecrets } from './lost-secrets.repository.js';

/** Reads the file through once, so that a bad one is refused before any database is opened or made. */
export async function checkImportFile(path: string, onProgress?: OnProgress): Promise<ArchiveHeader> {
  const stats = await stat(path).catch((error: unknown) => {
    throw (error as NodeJS.ErrnoException).code === 'ENOENT' ? new Error(`There is no file ${path}.`) : error;
  });
  if (!stats.isFile()) throw new Error(`${path} must be a regular file, because it is read twice.`);
  const header = await readArchive(createReadStream(path), { onProgress });
  const unknown = unknownMigration(header.migrations);
  if (unknown) throw new Error(`The export was written by a newer Restante (migration ${unknown}). Upgrade Restante.`);
  return header;
}

export interface Load {
  path: string;
  header: ArchiveHeader;
  routines: Routines;
  keyFingerprint: string;
  onProgress?: OnProgress;
}

export interface Loaded {
  /** Tables of other programs that shared the exported database. */
  tablesLeftOut: string[];
  /** Set if the key is not the export's. */
  lost?: LostSecrets;
}

/** In one transaction: makes the tables as they were when the file was written, fills them, and upgrades them. */
export function loadImportFile(database: Database, load: Load): Promise<Loaded> {
  return database.transaction(async (transaction) => {
    await transaction.query(PORTABLE_TEXT);
    await lockSchema(transaction);
    const table = await firstTable(transaction);
    if (table !== undefined) {
      throw new Error(
        `The database is not empty: it has the table ${table}. ` +
          'Import into a new database or data directory, on which no server has run.',
      );
    }

    await applyMigrations(transaction, load.header.migrations);
    const loader = await TableLoader.begin(transaction);
    const leftOut = new Set<string>();
    await readArchive(createReadStream(load.path), {
      onProgress: load.onProgress,
      onRows: async (batch) => {
        if (!(await loader.load(batch))) leftOut.add(batch.table);
      },
    });
    await loader.finish(load.header.sequences);
    await applyMigrations(transaction);
    const lost = load.keyFingerprint === load.header.keyFingerprint ? undefined : await eraseLostSecrets(transaction);
    await installRoutines(transaction, load.routines);
    await shutOutOtherRoles(transaction);
    await replaceKey(transaction, load.keyFingerprint);
    return { tablesLeftOut: [...leftOut], lost };
  });
}
