CREATE TRIGGER hold_backlog AFTER UPDATE ON agents FOR EACH ROW
  WHEN (NEW.approve_messages <> OLD.approve_messages AND NEW.approve_messages <> 'none')
  EXECUTE FUNCTION hold_backlog();
