CREATE TRIGGER signal_hosted AFTER UPDATE OF hosted ON agents FOR EACH ROW EXECUTE FUNCTION signal_hosted();
