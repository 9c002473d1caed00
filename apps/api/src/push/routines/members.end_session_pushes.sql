CREATE TRIGGER end_session_pushes AFTER DELETE OR UPDATE OF account_id ON members
FOR EACH ROW WHEN (OLD.account_id IS NOT NULL) EXECUTE FUNCTION end_session_pushes();
