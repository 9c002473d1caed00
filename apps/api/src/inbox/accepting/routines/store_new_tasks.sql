-- Starts a task for each message. One statement for many, since starting an insert costs more than its row.
CREATE FUNCTION store_new_tasks(agent agents, new_tasks incoming_message[], at timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
  WITH m AS (SELECT * FROM unnest(new_tasks)),
  made AS (
    INSERT INTO tasks (id, agent_id, caller_id, sender, trust, context_id, state, bytes, hop, parent_task_id,
      relayed_from_seq, halted_before, created_at, status_at, traceparent)
    SELECT task_id, agent_id, caller_id, sender::json, trust, context_id, 'TASK_STATE_SUBMITTED', bytes, hop, parent,
      CASE WHEN relayed THEN 1 END, agent.halted_for, at, at, traceparent FROM m),
  logged AS (
    INSERT INTO task_events (task_id, seq, author, state, message, in_history, repeat_key, created_at)
    SELECT task_id, 1, 'caller', 'TASK_STATE_SUBMITTED', message::json, true, repeat_key, at FROM m)
  INSERT INTO inbox_items (id, agent_id, task_id, event_seq, kind, trust, state, created_at, traceparent)
  SELECT item_id, agent_id, task_id, 1, 'message', trust, 'ready', at, traceparent FROM m ORDER BY n;
END $$;
