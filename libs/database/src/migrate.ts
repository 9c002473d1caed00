import { MigrationExecutor } from 'typeorm';
import type { Database, Queryable } from './database.js';
import { MIGRATIONS } from './migrations/index.js';
import { shutOutOtherRoles } from './privileges.js';
import { installRoutines, removeRoutines, type Routines } from './routines.js';

const MIGRATION_LOCK = 0x52535445;

export const MIGRATION_NAMES = MIGRATIONS.map((Migration) => new Migration().name ?? '');

export class NewerDatabaseError extends Error {
  constructor(migration: string) {
    super(`The database was written by a newer Restante (migration ${migration}). Upgrade Restante to open it.`);
  }
}

/** The first of these that this release does not have. */
export function unknownMigration(names: string[]): string | undefined {
  return names.find((name) => !MIGRATION_NAMES.includes(name));
}

/**
 * Brings the tables and the routines up to date in one transaction, and returns whether it changed either. Processes
 * that start together take turns.
 */
export function migrate(database: Database, routines: Routines): Promise<boolean> {
  return database.transaction(async (transaction) => {
    await lockSchema(transaction);
    await applyMigrations(transaction);
    const changed = await installRoutines(transaction, routines);
    await shutOutOtherRoles(transaction);
    return changed;
  });
}

export async function lockSchema(transaction: Queryable): Promise<void> {
  // Limits that suit a request would cut off an upgrade, or the wait for another process's.
  await transaction.query('SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0');
  await transaction.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
}

/** Runs those of the wanted migrations that have not run. The transaction holds `lockSchema`. */
export async function applyMigrations(transaction: Queryable, wanted = MIGRATION_NAMES): Promise<void> {
  const { manager } = transaction;
  const executor = new MigrationExecutor(manager.dataSource, manager.queryRunner);
  const unknown = unknownMigration((await executor.getExecutedMigrations()).map((migration) => migration.name));
  if (unknown) throw new NewerDatabaseError(unknown);
  const pending = (await executor.getPendingMigrations()).filter(({ name }) => wanted.includes(name));
  // So that no trigger fires on a migration's writes, and no view holds on to a column.
  if (pending.length > 0) await removeRoutines(transaction);
  for (const migration of pending) await executor.executeMigration(migration);
}
