import { sqlMigration } from './sql-migration.js';

export const lastingCounts = sqlMigration('LastingCounts1798761604020', [
  `
-- A workspace's past figures outlast its agents.
ALTER TABLE activity_counts DROP CONSTRAINT activity_counts_agent_id_fkey,
  ADD workspace_id uuid REFERENCES workspaces ON DELETE CASCADE;
UPDATE activity_counts c SET workspace_id = a.workspace_id FROM agents a WHERE a.id = c.agent_id;
ALTER TABLE activity_counts ALTER workspace_id SET NOT NULL;
CREATE INDEX activity_counts_by_workspace ON activity_counts (workspace_id, hour);
`,
]);
