-- A session outlasts a membership. The configs that it made as that member do not.
CREATE FUNCTION end_session_pushes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM push_configs c USING sessions s, tasks t
  WHERE s.account_id = OLD.account_id AND c.session_id = s.id AND t.id = c.task_id AND t.caller_id = OLD.id;
  RETURN NULL;
END $$;
