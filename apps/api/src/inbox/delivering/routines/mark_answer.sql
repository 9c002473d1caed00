-- Returns the mark of the answer at one event of a teammate's task, which is outside if it may repeat outside text.
CREATE FUNCTION mark_answer(of_task uuid, seq integer) RETURNS text LANGUAGE plpgsql :HOT_PATH AS $$
DECLARE
  task tasks;
BEGIN
  SELECT * INTO task FROM tasks WHERE id = of_task;
  IF task.relayed_from_seq <= seq THEN RETURN 'outside'; END IF;
  IF NOT went_abroad(of_task) THEN
    IF NOT has_read_outside_answer(task.agent_id, of_task) THEN RETURN 'team'; END IF;
    IF EXISTS (SELECT FROM agents WHERE id = task.agent_id AND trusted_relay) THEN RETURN 'team'; END IF;
  END IF;
  UPDATE tasks SET relayed_from_seq = least(relayed_from_seq, seq) WHERE id = of_task;
  RETURN 'outside';
END $$;
