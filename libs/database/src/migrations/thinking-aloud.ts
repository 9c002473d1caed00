import { sqlMigration } from './sql-migration.js';

export const thinkingAloud = sqlMigration('ThinkingAloud1798761604021', [
  `
-- The service and the model that began a reply with unmarked reasoning on that day, if one did.
ALTER TABLE model_usage ADD thought_aloud text;
`,
]);
