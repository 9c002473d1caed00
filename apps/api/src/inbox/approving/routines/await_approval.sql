-- Marks messages of a locked task as awaiting approval, and holds the oldest such, as moveOn does in transitions/.
CREATE FUNCTION await_approval(of_task uuid, item_ids uuid[], at timestamptz) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  oldest uuid;
  held record;
BEGIN
  -- A lease takes no lock on the task, so one may have come first.
  UPDATE inbox_items SET approval = 'awaited', state = CASE WHEN state = 'ready' THEN 'queued' ELSE state END
  WHERE id = ANY (item_ids) AND leased_at IS NULL;
  IF NOT FOUND THEN RETURN; END IF;

  SELECT id INTO oldest FROM (SELECT * FROM inbox_items WHERE task_id = of_task OFFSET 0) i
  WHERE approval = 'awaited' AND state NOT IN (:CLOSED_ITEM_STATES) ORDER BY position LIMIT 1;
  SELECT id, held_for INTO held FROM (SELECT * FROM inbox_items WHERE task_id = of_task OFFSET 0) i WHERE state = 'held';
  IF held.id = oldest OR held.held_for <> 'approve-message' THEN RETURN; END IF;

  UPDATE inbox_items SET state = 'queued', held_for = NULL, held_since = NULL, held_seq = NULL WHERE id = held.id;
  UPDATE inbox_items SET state = 'held', held_for = 'approve-message', held_since = at WHERE id = oldest;
  PERFORM tell_of_hold(of_task, 'approve-message', at);
END $$;
