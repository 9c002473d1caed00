-- Why a message cannot join an existing task, or null if it can.
CREATE FUNCTION follow_up_refusal(m incoming_message, bounds jsonb) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  task tasks;
BEGIN
  SELECT * INTO task FROM tasks
  WHERE id = m.task_id AND agent_id = m.agent_id AND (caller_id IS NULL OR caller_id = m.caller_id);
  IF NOT FOUND THEN RETURN 'task-not-found'; END IF;
  IF task.answer_in_transit OR task.state NOT IN (:OPEN_TASK_STATES) THEN
    RETURN 'task-finished';
  END IF;
  IF m.context_id <> task.context_id THEN RETURN 'other-context'; END IF;
  -- Every unanswered message, this one too, keeps room for its reply.
  IF task.bytes + m.bytes > (bounds->>'taskBytes')::integer OR task.message_count + 2 + (
    SELECT count(*) FROM inbox_items WHERE task_id = task.id AND kind = 'message' AND state NOT IN (:CLOSED_ITEM_STATES)
  ) > (bounds->>'taskMessages')::integer THEN
    RETURN 'task-full';
  END IF;
  IF m.push IS NOT NULL THEN RETURN push_refusal(task, m.push->>'id', (bounds->>'pushConfigs')::integer); END IF;
  RETURN NULL;
END $$;
