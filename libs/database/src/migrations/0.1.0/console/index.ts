import { sqlMigration } from '../../sql-migration.js';
import { accountTables } from './account-tables.js';
import { operatorTables } from './operator-tables.js';

export const consoleTables = sqlMigration('Console1798675200030', [accountTables, operatorTables]);
