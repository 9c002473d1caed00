CREATE FUNCTION signal_outbox() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM signal('outbox', '');
  RETURN NULL;
END $$;
