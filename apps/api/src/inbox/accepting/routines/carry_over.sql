-- The message at one event of a failed task has just started a new task. This brings the rest of the thread along.
CREATE FUNCTION carry_over(failed uuid, resent_seq integer, resent uuid) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  m incoming_message;
  at timestamptz := date_trunc('milliseconds', clock_timestamp());
  unapproved integer[] := ARRAY(SELECT event_seq FROM inbox_items WHERE task_id = failed AND approval = 'awaited');
  was_unapproved boolean;
BEGIN
  UPDATE tasks SET resent_as = resent WHERE id = failed;
  UPDATE tasks SET relayed_from_seq = (SELECT 1 FROM tasks WHERE id = failed AND relayed_from_seq IS NOT NULL),
    traceparent = (SELECT traceparent FROM tasks WHERE id = failed)
  WHERE id = resent;
  UPDATE inbox_items SET traceparent = item_traceparent(failed, resent_seq) WHERE task_id = resent;

  PERFORM give_files(resent, ARRAY(SELECT file_id FROM task_files WHERE task_id = failed));

  -- A task's first message is its event 1, so the history before it is numbered up to 0.
  WITH copied AS (
    INSERT INTO task_events (task_id, seq, author, message, in_history, created_at)
    SELECT resent, 1 - row_number() OVER (ORDER BY seq DESC), author, message, true, created_at FROM task_events
    WHERE task_id = failed AND in_history AND (seq < resent_seq OR author <> 'caller') AND seq <> ALL (unapproved)
    RETURNING octet_length(message::text) AS bytes)
  UPDATE tasks SET message_count = message_count + (SELECT count(*) FROM copied),
    bytes = bytes + (SELECT coalesce(sum(copied.bytes), 0) FROM copied)
  WHERE id = resent;

  -- What nobody approved still needs that, whatever the setting is now.
  IF resent_seq = ANY (unapproved) THEN
    PERFORM await_approval(ARRAY(SELECT id FROM inbox_items WHERE task_id = resent), at);
  END IF;

  -- Follow-ups that waited behind it were never answered either.
  SELECT id, agent_id, hop INTO m.task_id, m.agent_id, m.hop FROM tasks WHERE id = resent;
  FOR m.message, m.traceparent, was_unapproved IN
    SELECT message::text, item_traceparent(failed, seq), seq = ANY (unapproved) FROM task_events
    WHERE task_id = failed AND in_history AND author = 'caller' AND seq > resent_seq ORDER BY seq
  LOOP
    m.item_id := gen_random_uuid();
    m.bytes := octet_length(m.message);
    PERFORM store_follow_up(m, at);
    IF was_unapproved THEN PERFORM await_approval(ARRAY[m.item_id], at); END IF;
  END LOOP;
  -- Only now does the task have its mark.
  PERFORM hold_for_approval(a, ARRAY[resent], at) FROM agents a WHERE id = m.agent_id;
END $$;
