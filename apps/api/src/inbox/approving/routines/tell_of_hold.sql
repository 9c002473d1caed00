-- Gives a locked task the status that says what it waits for.
CREATE FUNCTION tell_of_hold(of_task uuid, held_for text, at timestamptz) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  status json := :HOLD_STATUSES -> held_for;
  told_seq integer;
BEGIN
  UPDATE tasks SET state = status->>'state', status_at = at, last_seq = last_seq + 1, status_seq = last_seq + 1
  WHERE id = of_task RETURNING last_seq INTO told_seq;
  INSERT INTO task_events (task_id, seq, author, state, message, in_history, created_at)
  VALUES (of_task, told_seq, 'server', status->>'state', json_build_object(
    'messageId', gen_random_uuid(), 'role', 'ROLE_AGENT',
    'parts', json_build_array(json_build_object('text', status->'text')),
    'metadata', json_build_object('reason', status->'reason')), false, at);
  PERFORM announce_task(of_task, told_seq - 1);
END $$;
