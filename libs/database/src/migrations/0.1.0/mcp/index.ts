import { sqlMigration } from '../../sql-migration.js';

export const mcp = sqlMigration('Mcp1798675200060', [
  `
-- The lease tokens that the server holds for models: the latest of each MCP client on each task.
CREATE TABLE mcp_leases (
  task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
  client text NOT NULL,
  item_id uuid NOT NULL,
  lease_token uuid NOT NULL,
  taken_at timestamptz NOT NULL DEFAULT clock_timestamp(),
  PRIMARY KEY (task_id, client)
);
CREATE INDEX mcp_leases_by_client ON mcp_leases (client, taken_at);
`,
]);
