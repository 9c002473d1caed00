-- Called, with the task locked, after events past after_seq were added to a task that already existed.
CREATE FUNCTION announce_task(changed_task uuid, after_seq integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM signal('task', changed_task::text);
  PERFORM queue_pushes(c, after_seq) FROM push_configs c WHERE c.task_id = changed_task;
END $$;
