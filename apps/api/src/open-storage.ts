import { assertOwnSessions, Database, migrate, startEmbeddedDatabase } from '#database';
import type { Log } from './common/index.js';
import { fixForDatabase, prepareDataDirectory, reasonOf, SettingError, type Settings } from './config/index.js';
import { readRoutines } from './routines.js';

export interface Storage {
  database: Database;
  /** Settles if the embedded engine dies, after which the process cannot go on. */
  crashed?: Promise<Error>;
  close(): Promise<void>;
}

/** Opens the database that the settings name, with its schema up to date. */
export async function openStorage(settings: Settings, log: Log): Promise<Storage> {
  const storage = await connectStorage(settings, (error) => {
    log.debug('An idle database connection was lost', { err: error });
  });
  try {
    if (await migrate(storage.database, readRoutines())) log.debug('Brought the database up to date');
    return storage;
  } catch (error) {
    await storage.close();
    throw error;
  }
}

/** Opens the database that the settings name, as it is. */
export async function connectStorage(
  { databaseUrl, dataDir }: Settings,
  onIdleError: (error: unknown) => void,
): Promise<Storage> {
  if (databaseUrl !== undefined) {
    const connection = { connectionString: databaseUrl };
    const database = await assertOwnSessions(connection)
      .then(() => Database.open(connection, onIdleError))
      .catch((cause: unknown) => {
        const problem = `names a database that cannot be opened: ${reasonOf(cause)}. ${fixForDatabase(cause)}`;
        throw new SettingError('DATABASE_URL', problem, { cause });
      });
    return { database, close: () => database.close() };
  }
  prepareDataDirectory(dataDir);
  const embedded = await startEmbeddedDatabase(dataDir);
  const database = await Database.open(embedded.connection, onIdleError).catch(async (error: unknown) => {
    await embedded.stop();
    throw error;
  });
  return { database, crashed: embedded.crashed, close: () => database.close().finally(() => embedded.stop()) };
}
