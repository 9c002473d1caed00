import { sqlMigration } from './sql-migration.js';

export const desk = sqlMigration('Desk1798761605011', [
  `
ALTER TABLE agents ADD blocked_senders json NOT NULL DEFAULT '[]';

-- A sender who was blocked or deleted, while what it left at an agent is being cleared away.
CREATE TABLE clearings (
  agent_id uuid NOT NULL REFERENCES agents ON DELETE CASCADE,
  sender_id text NOT NULL, -- a caller's ID, or 'anonymous'
  cause text NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  PRIMARY KEY (agent_id, sender_id)
);

ALTER TABLE inbox_items ADD dead_since timestamptz(3);
UPDATE inbox_items i SET dead_since = coalesce((SELECT status_at FROM tasks WHERE id = i.task_id), created_at)
WHERE state = 'dead';
CREATE INDEX inbox_items_dead ON inbox_items (agent_id, dead_since, id) WHERE state = 'dead';
`,
]);
