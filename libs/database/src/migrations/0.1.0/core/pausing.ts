/** The kill switches. Each agent has a clock that stands still while it is paused, so resuming rewrites no deadline. */
export const pausing = `
CREATE FUNCTION agent_clock(agent agents) RETURNS timestamptz LANGUAGE sql AS $$
  SELECT coalesce(agent.halted_at, clock_timestamp()) - agent.halted_for
$$;

CREATE FUNCTION track_halt() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NEW.paused OR (SELECT paused FROM workspaces WHERE id = NEW.workspace_id) THEN
    NEW.halted_at := coalesce(NEW.halted_at, clock_timestamp());
  ELSIF NEW.halted_at IS NOT NULL THEN
    -- In seconds: an interval of days would stretch across a change of daylight saving time.
    NEW.halted_for := NEW.halted_for + make_interval(secs => extract(epoch FROM clock_timestamp() - NEW.halted_at));
    NEW.halted_at := NULL;
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER track_halt BEFORE INSERT OR UPDATE OF paused ON agents FOR EACH ROW EXECUTE FUNCTION track_halt();

CREATE FUNCTION halt_workspace_agents() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM agents WHERE workspace_id = NEW.id ORDER BY id FOR NO KEY UPDATE;
  UPDATE agents SET paused = paused WHERE workspace_id = NEW.id;
  RETURN NULL;
END $$;
CREATE TRIGGER halt_agents AFTER UPDATE ON workspaces FOR EACH ROW WHEN (OLD.paused <> NEW.paused)
  EXECUTE FUNCTION halt_workspace_agents();

CREATE FUNCTION wake_changed_agent() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM wake_for_backlog(NEW);
  RETURN NULL;
END $$;
CREATE TRIGGER wake_for_backlog AFTER UPDATE ON agents FOR EACH ROW
  WHEN (OLD.halted_at IS DISTINCT FROM NEW.halted_at OR OLD.webhook_url IS DISTINCT FROM NEW.webhook_url)
  EXECUTE FUNCTION wake_changed_agent();
`;
