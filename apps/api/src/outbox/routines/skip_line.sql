-- Skips the deliveries that wait in a line, but for one under way, which records its own end.
CREATE FUNCTION skip_line(line text, under_way uuid) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  pending uuid[] := lock_line(line);
BEGIN
  UPDATE deliveries SET status = 'skipped', payload = '{}', next_attempt_at = NULL, finished_at = now()
  WHERE id = ANY (pending) AND id IS DISTINCT FROM under_way;
END $$;
