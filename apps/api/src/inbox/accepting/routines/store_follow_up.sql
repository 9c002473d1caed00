-- Adds a message to its task. Returns whether the new item can be leased at once.
CREATE FUNCTION store_follow_up(m incoming_message, at timestamptz) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  task tasks;
  behind boolean;
  held text;
BEGIN
  SELECT count(*) > 0, max(held_for) INTO behind, held FROM inbox_items
  WHERE task_id = m.task_id AND kind = 'message' AND state NOT IN (:CLOSED_ITEM_STATES);
  UPDATE tasks SET state = 'TASK_STATE_SUBMITTED', status_at = at, last_seq = last_seq + 1, status_seq = last_seq + 1,
    message_count = message_count + 1, bytes = bytes + m.bytes, hop = greatest(hop, m.hop),
    traceparent = coalesce(m.traceparent, traceparent),
    relayed_from_seq = coalesce(relayed_from_seq, CASE WHEN m.relayed AND trust = 'team' THEN last_seq + 1 END)
  WHERE id = m.task_id RETURNING * INTO task;
  IF task.with_person THEN held := 'reply'; END IF;
  -- While a person is awaited, the message is no new status: the one that says so follows.
  INSERT INTO task_events (task_id, seq, author, state, message, in_history, repeat_key, created_at)
  VALUES (task.id, task.last_seq, 'caller', CASE WHEN held IS NULL THEN 'TASK_STATE_SUBMITTED' END, m.message::json,
    true, m.repeat_key, at);
  INSERT INTO inbox_items (id, agent_id, task_id, event_seq, kind, trust, state, created_at, traceparent)
  VALUES (m.item_id, m.agent_id, task.id, task.last_seq, 'message', task.trust,
    CASE WHEN behind THEN 'queued' ELSE 'ready' END, at, m.traceparent);
  IF held IS NULL THEN
    PERFORM announce_task(task.id, task.last_seq - 1);
    RETURN NOT behind;
  END IF;

  IF task.with_person THEN
    UPDATE inbox_items SET state = 'held', held_for = 'reply', held_since = at
    WHERE held_for IS DISTINCT FROM 'reply' AND id = (
      SELECT id FROM (SELECT * FROM inbox_items WHERE task_id = task.id OFFSET 0) i
      WHERE kind = 'message' AND state NOT IN (:CLOSED_ITEM_STATES) ORDER BY position LIMIT 1);
  END IF;
  PERFORM tell_of_hold(ARRAY[task.id], held, at);
  RETURN false;
END $$;
