import { sqlMigration } from './sql-migration.js';

export const directory = sqlMigration('Directory1798761607003', [
  'ALTER TABLE agents ADD discoverable boolean NOT NULL DEFAULT false',
]);
