import { sqlMigration } from './sql-migration.js';

export const addressProofs = sqlMigration('AddressProofs1798761608301', [
  `ALTER TABLE members ADD made_workspace boolean NOT NULL DEFAULT false;
   ALTER TABLE accounts ADD email_unverified boolean NOT NULL DEFAULT false;`,
]);
