CREATE TRIGGER wake_for_backlog AFTER UPDATE ON agents FOR EACH ROW
  WHEN (OLD.halted_at IS DISTINCT FROM NEW.halted_at OR OLD.webhook_url IS DISTINCT FROM NEW.webhook_url)
  EXECUTE FUNCTION wake_changed_agent();
