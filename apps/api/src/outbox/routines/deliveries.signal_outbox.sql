CREATE TRIGGER signal_outbox AFTER INSERT ON deliveries FOR EACH ROW EXECUTE FUNCTION signal_outbox();
