-- The deliveries that are due and first in their line, oldest first. They are due again after the given time.
CREATE FUNCTION claim_deliveries(most integer, seconds integer, except_kinds text[])
RETURNS TABLE (id uuid, kind text, attempts integer)
LANGUAGE plpgsql :HOT_PATH AS $$
BEGIN
  RETURN QUERY WITH claimed AS (
    UPDATE deliveries c SET enqueue_at = now() + make_interval(secs => seconds)
    WHERE c.id = ANY (ARRAY(
      SELECT d.id FROM deliveries d
      WHERE d.status = 'pending' AND d.enqueue_at <= now() AND d.kind <> ALL (except_kinds) AND NOT EXISTS (
        SELECT FROM deliveries earlier
        WHERE earlier.status = 'pending' AND earlier.order_key = d.order_key AND earlier.position < d.position
        ORDER BY earlier.position OFFSET 0)
      ORDER BY d.enqueue_at LIMIT most FOR NO KEY UPDATE SKIP LOCKED))
    RETURNING c.id, c.kind, c.attempts, c.position)
  SELECT claimed.id, claimed.kind, claimed.attempts FROM claimed ORDER BY claimed.position;
END $$;
