-- Marks messages of locked tasks as awaiting approval, and holds each task's oldest such, as moveOn does in transitions/.
CREATE FUNCTION await_approval(item_ids uuid[], at timestamptz) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  task_ids uuid[];
  to_hold uuid[];
  overtaken uuid[];
BEGIN
  -- A lease takes no lock on the task, so only this statement can tell that none has come first.
  WITH marked AS (
    UPDATE inbox_items SET approval = 'awaited', state = CASE WHEN state = 'ready' THEN 'queued' ELSE state END
    WHERE id = ANY (item_ids) AND leased_at IS NULL RETURNING task_id)
  SELECT array_agg(DISTINCT task_id) INTO task_ids FROM marked;

  SELECT array_agg(wanted), array_agg(oldest.id), array_remove(array_agg(held.id), NULL) INTO task_ids, to_hold, overtaken
  FROM unnest(task_ids) wanted CROSS JOIN LATERAL (
    SELECT id FROM (SELECT id, position, state, approval FROM inbox_items WHERE task_id = wanted OFFSET 0) i
    WHERE approval = 'awaited' AND state NOT IN (:CLOSED_ITEM_STATES) ORDER BY position LIMIT 1) oldest
  LEFT JOIN LATERAL (SELECT id, held_for FROM inbox_items WHERE task_id = wanted AND held_for IS NOT NULL OFFSET 0) held ON true
  WHERE held.id IS NULL OR (held.held_for = 'approve-message' AND held.id <> oldest.id);
  IF task_ids IS NULL THEN RETURN; END IF;

  UPDATE inbox_items SET state = 'queued', held_for = NULL, held_since = NULL, held_seq = NULL WHERE id = ANY (overtaken);
  UPDATE inbox_items SET state = 'held', held_for = 'approve-message', held_since = at WHERE id = ANY (to_hold);
  PERFORM tell_of_hold(task_ids, 'approve-message', at);
END $$;
