import { sqlMigration } from '../../sql-migration.js';
import { pushConfigs } from './push-configs.js';
import { pushQueue } from './push-queue.js';

export const push = sqlMigration('Push1798675200050', [pushConfigs, pushQueue]);
