-- For a trigger on a table whose rows decide who may do what: it empties every process's cache of them.
CREATE FUNCTION signal_access() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM signal('access', OLD.id::text);
  RETURN NULL;
END $$;
