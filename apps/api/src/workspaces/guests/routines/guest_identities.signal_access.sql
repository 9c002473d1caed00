CREATE TRIGGER signal_access AFTER UPDATE OR DELETE ON guest_identities FOR EACH ROW EXECUTE FUNCTION signal_access();
