import { sqlMigration } from '../../sql-migration.js';
import { acceptMessages } from './accept-messages.js';
import { accessTables } from './access-tables.js';
import { changeTasks } from './change-tasks.js';
import { leaseItems } from './lease-items.js';
import { limits } from './limits.js';
import { mailTables } from './mail-tables.js';
import { pausing } from './pausing.js';
import { readEvents } from './read-events.js';
import { readTasks } from './read-tasks.js';
import { waking } from './waking.js';

export const core = sqlMigration('Core1798675200000', [
  accessTables,
  mailTables,
  waking,
  pausing,
  limits,
  acceptMessages,
  leaseItems,
  changeTasks,
  readTasks,
  readEvents,
]);
