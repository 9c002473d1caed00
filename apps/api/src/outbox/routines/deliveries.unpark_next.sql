-- Only pushes are parked.
CREATE TRIGGER unpark_next AFTER UPDATE OF status ON deliveries FOR EACH ROW
  WHEN (NEW.kind = 'push' AND NEW.status <> 'pending') EXECUTE FUNCTION unpark_next();
