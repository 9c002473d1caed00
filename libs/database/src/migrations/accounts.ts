import { sqlMigration } from './sql-migration.js';

const tables = `
-- Several accounts can have one email, which proves nothing.
CREATE TABLE accounts (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  email text NOT NULL,
  password_hash text,
  issuer text,
  subject text,
  may_create_workspaces boolean NOT NULL DEFAULT false,
  made_at_setup boolean NOT NULL DEFAULT false,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  UNIQUE (issuer, subject),
  CONSTRAINT accounts_one_way_in CHECK (num_nonnulls(password_hash, subject) = 1 AND (issuer IS NULL) = (subject IS NULL))
);
CREATE INDEX accounts_email ON accounts (email, created_at);

ALTER TABLE members ADD account_id uuid REFERENCES accounts ON DELETE SET NULL,
  ADD had_token boolean NOT NULL DEFAULT false, ADD UNIQUE (account_id, workspace_id);
CREATE INDEX members_invited ON members (email) WHERE account_id IS NULL;

-- member_id becomes the membership that was signed in to, which a session can outlast.
ALTER TABLE sessions ADD account_id uuid REFERENCES accounts ON DELETE CASCADE, ALTER member_id DROP NOT NULL,
  DROP CONSTRAINT sessions_member_id_fkey, ADD FOREIGN KEY (member_id) REFERENCES members ON DELETE SET NULL;
CREATE INDEX sessions_account ON sessions (account_id);
`;

/** Each password gets an account of its own, so that it reaches what it reached before. */
const rows = `
INSERT INTO accounts (id, email, password_hash, created_at)
SELECT id, email, password_hash, created_at FROM members WHERE password_hash IS NOT NULL;

UPDATE members m SET account_id = CASE WHEN password_hash IS NOT NULL THEN id END,
  had_token = EXISTS (SELECT FROM tokens WHERE holder_id = m.id) OR EXISTS (
    SELECT FROM audit_entries a WHERE a.workspace_id = m.workspace_id AND a.action = 'token.create'
      AND a.target = m.email AND a.created_at >= m.created_at);

UPDATE sessions s SET account_id = m.account_id FROM members m WHERE m.id = s.member_id;
DELETE FROM sessions WHERE account_id IS NULL;
`;

const tightening = `
ALTER TABLE sessions ALTER account_id SET NOT NULL;
ALTER TABLE members DROP password_hash;
`;

export const accounts = sqlMigration('Accounts1798761608001', [tables, rows, tightening]);
