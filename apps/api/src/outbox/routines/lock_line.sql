-- Locks a line's pending deliveries oldest first, as a finishing delivery does with its successor.
CREATE FUNCTION lock_line(line text) RETURNS uuid[] LANGUAGE sql AS $$
  SELECT ARRAY(SELECT id FROM deliveries WHERE status = 'pending' AND order_key = line ORDER BY position FOR NO KEY UPDATE)
$$;
