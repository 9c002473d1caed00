-- Has those messages of a locked task await approval that its agent's setting covers, unless the agent has seen them.
CREATE FUNCTION hold_for_approval(agent agents, of_task uuid, at timestamptz) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  task tasks;
  unseen uuid[];
BEGIN
  IF agent.approve_messages = 'none' THEN RETURN; END IF;
  SELECT * INTO task FROM tasks WHERE id = of_task;
  unseen := ARRAY(SELECT id FROM (SELECT * FROM inbox_items WHERE task_id = of_task OFFSET 0) i
    WHERE kind = 'message' AND state NOT IN (:CLOSED_ITEM_STATES) AND approval IS NULL AND leased_at IS NULL
      AND (agent.approve_messages = 'all' OR trust_mark(task.trust, task.relayed_from_seq, event_seq) = 'outside'));
  PERFORM await_approval(of_task, unseen, at);
END $$;
