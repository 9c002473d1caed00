import { sqlMigration } from './sql-migration.js';

export const border = sqlMigration('Border1798761602020', [
  `
ALTER TABLE agents ADD trusted_relay boolean NOT NULL DEFAULT false;

-- Of a teammate's task: the first event that passes outside text on. It and all later ones are marked outside.
ALTER TABLE tasks ADD relayed_from_seq integer;
CREATE INDEX tasks_relayed ON tasks (agent_id, state, created_at, id) WHERE relayed_from_seq IS NOT NULL;
CREATE INDEX tasks_outside_by_parent ON tasks (parent_task_id)
  WHERE parent_task_id IS NOT NULL AND (trust = 'outside' OR relayed_from_seq IS NOT NULL);

-- Progress that may be the start of a blocked value. Only moderation reads it.
ALTER TABLE task_events ADD withheld json;
`,
]);
