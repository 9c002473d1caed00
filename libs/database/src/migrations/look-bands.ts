import { sqlMigration } from './sql-migration.js';

export const lookBands = sqlMigration('LookBands1798761607201', [
  `
ALTER TABLE remote_tasks DROP urgent,
  ADD band smallint NOT NULL DEFAULT 0; -- 0 while its look is urgent, and higher the longer it has been quiet
CREATE INDEX remote_tasks_looks ON remote_tasks (agent_id, band, look_at) WHERE look_at IS NOT NULL;
`,
]);
