import { sqlMigration } from './sql-migration.js';

export const files = sqlMigration('Files1798761606001', [
  `
ALTER TABLE agents ADD accepted_file_types text[] NOT NULL DEFAULT '{}', ADD max_file_bytes integer NOT NULL DEFAULT 26214400;
ALTER TABLE workspaces ADD file_quota_bytes bigint NOT NULL DEFAULT 2147483648;

CREATE TABLE files (
  id uuid PRIMARY KEY,
  workspace_id uuid NOT NULL,
  agent_id uuid NOT NULL,
  -- A caller's or the agent's ID, or an anonymous caller's network.
  uploader text NOT NULL,
  for_anonymous boolean NOT NULL,
  filename text NOT NULL,
  media_type text NOT NULL,
  -- While it arrives, the room that is kept for it.
  bytes integer NOT NULL,
  -- Null while it arrives, and again while it is erased.
  sha256 text,
  -- Null while a task has it.
  erase_at timestamptz
);
CREATE INDEX files_by_agent ON files (agent_id, erase_at);
CREATE INDEX files_to_erase ON files (erase_at) WHERE erase_at IS NOT NULL;

CREATE TABLE file_chunks (
  file_id uuid NOT NULL REFERENCES files ON DELETE CASCADE,
  n integer NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (file_id, n)
);
-- Most files are compressed already, and trying again would cost more than storing them.
ALTER TABLE file_chunks ALTER bytes SET STORAGE EXTERNAL;

CREATE TABLE task_files (
  file_id uuid NOT NULL REFERENCES files ON DELETE CASCADE,
  task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
  PRIMARY KEY (file_id, task_id)
);
CREATE INDEX task_files_by_task ON task_files (task_id);

CREATE TABLE file_usage (
  workspace_id uuid PRIMARY KEY REFERENCES workspaces ON DELETE CASCADE,
  bytes bigint NOT NULL,
  anonymous_bytes bigint NOT NULL
);
`,
]);
