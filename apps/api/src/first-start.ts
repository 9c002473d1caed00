import { claimKey, type Database, keyFingerprint } from '#database';
import { WorkspacesRepository } from './workspaces/index.js';

/**
 * On the first start, ties the database to the secret key and creates the workspace `main`. Returns the fingerprint
 * of the key that the database is tied to.
 */
export async function claimDatabase(database: Database, fingerprint: string): Promise<string | undefined> {
  await database.transaction(async (transaction) => {
    const isFirstStart = await claimKey(transaction, fingerprint);
    if (isFirstStart) await new WorkspacesRepository(database).add(transaction, 'main', 'main');
  });
  return keyFingerprint(database);
}
