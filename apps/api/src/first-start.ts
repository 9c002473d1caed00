import { claimKey, type Database, keyFingerprint } from '#database';
import { WorkspacesRepository } from './workspaces/index.js';

/**
 * On the first start, ties the database to the secret key. On any start that finds no workspace, creates `main`.
 * Returns the fingerprint of the key that the database is tied to.
 */
export async function claimDatabase(database: Database, fingerprint: string): Promise<string | undefined> {
  await database.transaction(async (transaction) => {
    await claimKey(transaction, fingerprint);
    const workspaces = new WorkspacesRepository(database);
    if (!(await workspaces.hasAny(transaction))) await workspaces.add(transaction, 'main', 'main');
  });
  return keyFingerprint(database);
}
