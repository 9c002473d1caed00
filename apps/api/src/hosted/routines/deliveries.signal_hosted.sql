CREATE TRIGGER signal_hosted AFTER UPDATE OF status ON deliveries FOR EACH ROW WHEN (NEW.kind = 'hosted')
  EXECUTE FUNCTION signal_hosted();
