/** Signing in to the console. */
export const accountTables = `
CREATE TABLE sessions (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  member_id uuid NOT NULL REFERENCES members ON DELETE CASCADE,
  hash text NOT NULL UNIQUE,
  expires_at timestamptz(3) NOT NULL
);
CREATE INDEX sessions_member ON sessions (member_id);
CREATE TRIGGER signal_access AFTER DELETE ON sessions FOR EACH ROW EXECUTE FUNCTION signal_access();

CREATE TABLE setup_links (
  workspace_id uuid PRIMARY KEY REFERENCES workspaces ON DELETE CASCADE,
  hash text NOT NULL
);

CREATE TABLE password_guesses (
  account text NOT NULL, -- a digest of the email, or empty for all accounts
  network text NOT NULL, -- empty for all networks
  count integer NOT NULL,
  ends_at timestamptz(3) NOT NULL,
  PRIMARY KEY (account, network)
);
`;
