CREATE FUNCTION signal_hosted() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM signal('hosted', '');
  RETURN NULL;
END $$;
