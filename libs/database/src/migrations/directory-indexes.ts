import { sqlMigration } from './sql-migration.js';

/** Anybody may read the directory, so its cost must not grow with the agents that it does not show. */
export const directoryIndexes = sqlMigration('DirectoryIndexes1798761607301', [
  'CREATE INDEX agents_discoverable ON agents (handle) WHERE discoverable AND deleted_at IS NULL',
  'CREATE INDEX agents_allowed ON agents USING gin (allowed_ids) WITH (fastupdate = off)',
]);
