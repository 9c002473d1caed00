import { sqlMigration } from './sql-migration.js';

export const approvals = sqlMigration('Approvals1798761605001', [
  `
ALTER TABLE agents ADD approve_messages text NOT NULL DEFAULT 'none', ADD approve_answers text NOT NULL DEFAULT 'none';

-- From a takeover until the task is handed back or finished.
ALTER TABLE tasks ADD with_person boolean NOT NULL DEFAULT false;
-- The first of the events whose chunks go out only with an approved answer.
ALTER TABLE tasks ADD held_chunks_seq integer;

-- What only operators read: a held answer, a question to them, a note.
ALTER TABLE task_events ADD aside json;

ALTER TABLE inbox_items ADD held_for text, ADD held_since timestamptz(3),
  ADD held_seq integer, -- the event that it is held with, such as the one whose aside is the answer or the question
  ADD approval text, -- of a message that needs one: awaited, or given
  ADD person json; -- what a person decided, for the agent

UPDATE inbox_items i SET held_for = 'taken-over',
  held_since = coalesce((SELECT status_at FROM tasks WHERE id = i.task_id), created_at)
WHERE state = 'held';
UPDATE tasks SET with_person = true WHERE id IN (SELECT task_id FROM inbox_items WHERE state = 'held');

CREATE INDEX inbox_items_held ON inbox_items (agent_id, held_since) WHERE state = 'held';
`,
]);
