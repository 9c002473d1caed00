-- Returns a refusal, or null. A task that finished before its config came would never push, so its end is sent now.
CREATE FUNCTION create_push_config(of_task uuid, given jsonb, most integer) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  task tasks;
  refusal text;
BEGIN
  SELECT * INTO task FROM tasks WHERE id = of_task FOR NO KEY UPDATE;
  IF NOT FOUND THEN RETURN 'task-not-found'; END IF;
  refusal := push_refusal(task, given->>'id', most);
  IF refusal IS NOT NULL THEN RETURN refusal; END IF;
  IF put_push_config(of_task, given)
    AND task.state NOT IN (:OPEN_TASK_STATES) THEN
    PERFORM queue_pushes(c, task.status_seq - 1) FROM push_configs c WHERE c.task_id = of_task AND c.id = given->>'id';
  END IF;
  RETURN NULL;
END $$;
