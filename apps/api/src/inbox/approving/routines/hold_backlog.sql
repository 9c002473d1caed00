-- Approvals that are switched on also cover the messages that are waiting. The agent is locked already.
CREATE FUNCTION hold_backlog() RETURNS trigger LANGUAGE plpgsql :HOT_PATH AS $$
DECLARE
  task_ids uuid[] := ARRAY(SELECT DISTINCT i.task_id FROM unnest(ARRAY[:UNTRIED_ITEM_STATES]) waiting, LATERAL (
    SELECT task_id FROM inbox_items WHERE agent_id = NEW.id AND state = waiting AND kind = 'message'
      AND approval IS NULL AND leased_at IS NULL OFFSET 0) i);
  at timestamptz;
BEGIN
  PERFORM FROM tasks WHERE id = ANY (task_ids) ORDER BY id FOR NO KEY UPDATE;
  at := date_trunc('milliseconds', clock_timestamp());
  PERFORM hold_for_approval(NEW, task_ids, at);
  RETURN NULL;
END $$;
