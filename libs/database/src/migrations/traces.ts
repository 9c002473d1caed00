import { sqlMigration } from './sql-migration.js';

export const traces = sqlMigration('Traces1798761608101', [
  `
-- An item has its own message's. A task has its latest one, for what is sent for it and for its answer.
ALTER TABLE inbox_items ADD traceparent text;
ALTER TABLE tasks ADD traceparent text;
`,
]);
