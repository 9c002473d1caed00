CREATE TRIGGER halt_agents AFTER UPDATE ON workspaces FOR EACH ROW WHEN (OLD.paused <> NEW.paused)
  EXECUTE FUNCTION halt_workspace_agents();
