-- Gives locked tasks the status that says what they wait for.
CREATE FUNCTION tell_of_hold(task_ids uuid[], held_for text, at timestamptz) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  status json := :HOLD_STATUSES -> held_for;
  told_state text := status->>'state';
  parts json := json_build_array(json_build_object('text', status->'text'));
  metadata json := json_build_object('reason', status->'reason');
BEGIN
  WITH told AS (
    UPDATE tasks SET state = told_state, status_at = at, last_seq = last_seq + 1, status_seq = last_seq + 1
    WHERE id = ANY (task_ids) RETURNING id, last_seq)
  INSERT INTO task_events (task_id, seq, author, state, message, in_history, created_at)
  SELECT id, last_seq, 'server', told_state,
    json_build_object('messageId', gen_random_uuid(), 'role', 'ROLE_AGENT', 'parts', parts, 'metadata', metadata), false, at
  FROM told;
  PERFORM announce_task(id, last_seq - 1) FROM tasks WHERE id = ANY (task_ids);
END $$;
