import { existsSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import {
  appliedMigrations,
  assertOwnSessions,
  isRefusedWrite,
  keyFingerprint,
  MIGRATION_NAMES,
  openSession,
  type Reader,
  tryWriting,
  unknownMigration,
  visitEmbeddedDatabase,
} from '#database';
import { SecretBox } from '../common/index.js';
import { fixForDatabase, freeMebibytes, isOurs, reasonOf, type Settings } from '../config/index.js';
import { workerLagSeconds } from '../monitoring/index.js';
import { checkJobsInDatabase, checkWorkerLag } from './check-queue.js';
import { fine, type Observation, problem, warning } from './finding.js';
import { notificationArrives, serverFacts, type ServerFacts } from './server-facts.repository.js';

const OLDEST_POSTGRES = 15;
const LOW_DISK_MIB = 1024;
const QUERY_TIMEOUT_MS = 15_000;

export interface DatabaseReport {
  observations: Observation[];
  /** Known only of a database that is set up and up to date. */
  queue?: Observation[];
}

/** It migrates nothing, and makes no database. */
export async function checkDatabase(settings: Settings): Promise<DatabaseReport> {
  const { databaseUrl, dataDir } = settings;
  if (databaseUrl === undefined && !existsSync(join(dataDir, 'database'))) {
    const fix = 'The first "restante serve" makes it. If you expected one, set RESTANTE_DATA_DIR or DATABASE_URL.';
    return { observations: [warning(`There is no embedded database in ${dataDir} yet.`, fix)] };
  }
  const closers: (() => Promise<void>)[] = [];
  const observations: Observation[] = [];
  try {
    if (databaseUrl === undefined) observations.push(...(await directoryFlaws(dataDir)));
    const embedded = databaseUrl === undefined ? await visitEmbeddedDatabase(dataDir) : undefined;
    if (embedded) closers.push(() => embedded.stop());
    const target = embedded?.connection ?? { connectionString: databaseUrl };
    if (!embedded) await assertOwnSessions(target);
    const open = async () => {
      const session = await openSession({ ...target, query_timeout: QUERY_TIMEOUT_MS });
      closers.push(() => session.close());
      return session;
    };

    const session = await open();
    const facts = await serverFacts(session);
    observations.push(fine(embedded ? `The embedded database in ${dataDir}.` : `PostgreSQL ${facts.version}.`));
    observations.push(...serverFlaws(facts));
    if (!facts.standby && !(await notificationArrives(await open(), session))) {
      const fix = 'Point DATABASE_URL at PostgreSQL itself, or at a pooler in session mode.';
      observations.push(problem('LISTEN gets no notifications, so waiting agents would be woken late.', fix));
    }
    if (!facts.setUp) return { observations: [...observations, fine('It is empty. The first start sets it up.')] };

    const { current, flaws } = await contentFlaws(session, settings);
    observations.push(...flaws);
    if (!current) return { observations };
    if (facts.mayCreate && !facts.standby) observations.push(...(await writeFlaws(session)));
    const lag = checkWorkerLag(await workerLagSeconds(session));
    // Beside a running server, a pooler may have only the trial's two connections to spare.
    await session.close();
    const jobs = settings.redisUrl === undefined ? [await checkJobsInDatabase(target)] : [];
    return { observations, queue: [...jobs, ...lag] };
  } catch (error) {
    const fix =
      databaseUrl === undefined
        ? `Check that this user may read and write ${dataDir}. If its files are damaged, import an export into a new one.`
        : fixForDatabase(error);
    return { observations: [...observations, problem(`It cannot be used: ${reasonOf(error)}.`, fix)] };
  } finally {
    for (const close of closers.toReversed()) await close();
  }
}

async function directoryFlaws(dataDir: string): Promise<Observation[]> {
  const flaws = [];
  // In a volume that belongs to somebody else, the database is private by itself.
  const guard = isOurs(await stat(dataDir)) ? dataDir : join(dataDir, 'database');
  const modes = await Promise.all([dataDir, guard].map(async (path) => (await stat(path)).mode));
  if (process.platform !== 'win32' && modes.every((mode) => (mode & 0o077) !== 0)) {
    flaws.push(problem(`Other users can get into ${guard}.`, 'Give it the mode 700 with chmod.'));
  }
  const freeMib = await freeMebibytes(dataDir);
  if (freeMib < LOW_DISK_MIB) {
    flaws.push(warning(`Its disk has ${freeMib} MiB free.`, 'Make room, or set RESTANTE_RETENTION_DAYS.'));
  }
  return flaws;
}

async function writeFlaws(reader: Reader): Promise<Observation[]> {
  try {
    await tryWriting(reader);
    return [];
  } catch (error) {
    if (!isRefusedWrite(error)) throw error;
    return [problem(`It takes no writes: ${reasonOf(error)}.`, 'Make room on its disk, or end its read-only mode.')];
  }
}

function serverFlaws({ version, encoding, durable, standby, mayCreate }: ServerFacts): Observation[] {
  return [
    version < OLDEST_POSTGRES && problem('That version is too old.', `Use PostgreSQL ${OLDEST_POSTGRES} or later.`),
    encoding !== 'UTF8' && problem(`Its encoding is ${encoding}.`, "Create the database with ENCODING 'UTF8'."),
    standby && problem('It is a read-only standby.', 'Point DATABASE_URL at the primary.'),
    !mayCreate && problem('The user may not create tables and schemas.', 'Make the user the owner of the database.'),
    !durable && warning('A crash could lose accepted messages.', 'Turn fsync and synchronous_commit on.'),
  ].filter((flaw) => flaw !== false);
}

async function contentFlaws(reader: Reader, settings: Settings): Promise<{ current: boolean; flaws: Observation[] }> {
  const applied = await appliedMigrations(reader);
  const unknown = unknownMigration(applied);
  if (unknown) {
    return {
      current: false,
      flaws: [problem(`A newer Restante wrote it (migration ${unknown}).`, 'Upgrade Restante.')],
    };
  }
  const flaws = [];
  const current = applied.length === MIGRATION_NAMES.length;
  if (!current) flaws.push(warning('The next start will upgrade its tables.', 'Make an export first.'));
  const fingerprint = await keyFingerprint(reader);
  if (fingerprint !== undefined && fingerprint !== SecretBox.matching(settings.secretKey, fingerprint).fingerprint) {
    const fix = 'Set RESTANTE_SECRET_KEY to the key that it was set up with.';
    flaws.push(problem('The secret key does not match it.', fix));
  }
  return { current, flaws };
}
