import { sqlMigration } from './sql-migration.js';

export const alerts = sqlMigration('Alerts1798761605031', [
  `
CREATE TABLE alert_channels (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  workspace_id uuid NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  kind text NOT NULL,
  target text NOT NULL, -- as it is shown
  sealed_secret text, -- Slack's whole URL, or a webhook's signing secret
  patience_seconds integer NOT NULL,
  memory json NOT NULL DEFAULT '{"sentAt":[],"notes":{}}', -- what it has been told, and when
  version integer NOT NULL DEFAULT 0, -- of its memory
  last_delivery_id uuid,
  delivered_at timestamptz(3),
  problem text,
  failing_since timestamptz(3),
  created_at timestamptz(3) NOT NULL DEFAULT now()
);
CREATE INDEX alert_channels_workspace ON alert_channels (workspace_id);

-- An alert or an invitation is no agent's. The mail for a forgotten password is no workspace's either.
ALTER TABLE deliveries ALTER agent_id DROP NOT NULL, ALTER workspace_id DROP NOT NULL;

-- Anybody can ask for a link by mail, so such a link stands beside the others and replaces none.
ALTER TABLE password_links DROP CONSTRAINT password_links_member_id_key;
CREATE INDEX password_links_member ON password_links (member_id);
`,
]);
