-- Has track_halt look at each of the workspace's agents.
CREATE FUNCTION halt_workspace_agents() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM agents WHERE workspace_id = NEW.id ORDER BY id FOR NO KEY UPDATE;
  UPDATE agents SET paused = paused WHERE workspace_id = NEW.id;
  RETURN NULL;
END $$;
