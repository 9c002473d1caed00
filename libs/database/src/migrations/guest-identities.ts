import { sqlMigration } from './sql-migration.js';

export const guestIdentities = sqlMigration('GuestIdentities1798761607002', [
  `
CREATE TABLE guest_identities (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  guest_id uuid NOT NULL UNIQUE REFERENCES guests ON DELETE CASCADE,
  key uuid NOT NULL UNIQUE, -- a digest of the workspace, the issuer and the subject
  issuer text NOT NULL,
  subject text NOT NULL,
  audience text
);

-- A JWT is gone in minutes, so a push config that came with one lasts as long as its identity.
ALTER TABLE push_configs ADD identity_id uuid REFERENCES guest_identities ON DELETE CASCADE;
CREATE INDEX push_configs_by_identity ON push_configs (identity_id) WHERE identity_id IS NOT NULL;
`,
]);
