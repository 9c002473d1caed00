CREATE TRIGGER signal_sessions AFTER DELETE OR UPDATE OF account_id ON members
FOR EACH ROW WHEN (OLD.account_id IS NOT NULL) EXECUTE FUNCTION signal_members_sessions();
