CREATE FUNCTION wake_changed_agent() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM wake_for_backlog(NEW);
  RETURN NULL;
END $$;
