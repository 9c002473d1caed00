import { sqlMigration } from './sql-migration.js';

/** Both tables are made from the tasks, in the background. Emptying both makes that start again. */
export const search = sqlMigration('Search1798761605021', [
  `
CREATE TABLE search_entries (
  task_id uuid PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
  agent_id uuid NOT NULL,
  created_at timestamptz(3) NOT NULL,
  status_at timestamptz(3) NOT NULL,
  last_seq integer NOT NULL, -- the entry is out of date once the task's is higher
  keys tsvector NOT NULL
);
-- Every search reads the whole pending list, and the write that fills it merges it.
CREATE INDEX search_entries_by_key ON search_entries USING gin (keys) WITH (gin_pending_list_limit = 1024);

-- How far each caller's stretch of tasks_by_caller has been indexed.
CREATE TABLE search_progress (
  agent_id uuid NOT NULL REFERENCES agents ON DELETE CASCADE,
  caller_id uuid NOT NULL, -- the agent's anonymous callers are the nil UUID
  status_at timestamptz(3) NOT NULL,
  task_id uuid NOT NULL,
  PRIMARY KEY (agent_id, caller_id)
);
`,
]);
