-- Waits for whoever holds the oldest ready item, which lease_items skips. Returns whether to lease again. It holds
-- no other lock meanwhile, so it cannot deadlock.
CREATE FUNCTION await_ready_item(leaser uuid) RETURNS boolean LANGUAGE plpgsql :HOT_PATH SET lock_timeout = '2s' AS $$
DECLARE
  oldest uuid := (SELECT id FROM inbox_items WHERE agent_id = leaser AND state = 'ready' ORDER BY position LIMIT 1);
BEGIN
  IF oldest IS NULL THEN RETURN false; END IF;
  PERFORM FROM inbox_items WHERE id = oldest FOR NO KEY UPDATE;
  RETURN true;
EXCEPTION WHEN lock_not_available THEN
  RETURN true;
END $$;
