-- A session outlasts a membership, so its open waits are told to check their access again.
CREATE FUNCTION signal_members_sessions() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM signal('access', id::text) FROM sessions WHERE account_id = OLD.account_id;
  RETURN NULL;
END $$;
