import { sqlMigration } from './sql-migration.js';

export const signingKeys = sqlMigration('SigningKeys1798761607001', [
  `
CREATE TABLE signing_keys (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  workspace_id uuid NOT NULL REFERENCES workspaces ON DELETE CASCADE,
  state text NOT NULL CHECK (state IN ('next', 'current', 'retired')),
  public_key json NOT NULL,
  sealed_private_key text, -- erased when it retires
  created_at timestamp(3) with time zone NOT NULL DEFAULT now(),
  published_until timestamp(3) with time zone -- once it has retired
);
CREATE INDEX signing_keys_workspace ON signing_keys (workspace_id);
`,
]);
