-- Makes the next delivery of a line due.
CREATE FUNCTION unpark_next() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE deliveries SET enqueue_at = now(), next_attempt_at = now()
  WHERE enqueue_at = parked_until() AND id = (
    SELECT id FROM deliveries WHERE status = 'pending' AND order_key = NEW.order_key ORDER BY position LIMIT 1);
  RETURN NULL;
END $$;
