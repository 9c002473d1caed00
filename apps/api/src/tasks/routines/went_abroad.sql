-- Whether a task was relayed to another server, whose words in it are outside text.
CREATE FUNCTION went_abroad(of_task uuid) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN EXISTS (SELECT FROM remote_tasks WHERE task_id = of_task);
END $$;
