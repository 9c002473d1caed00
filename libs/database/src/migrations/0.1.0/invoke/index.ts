import { sqlMigration } from '../../sql-migration.js';
import { hosting } from './hosting.js';
import { invokeTables } from './invoke-tables.js';
import { moderationTables } from './moderation-tables.js';

export const invoke = sqlMigration('Invoke1798675200040', [moderationTables, invokeTables, hosting]);
