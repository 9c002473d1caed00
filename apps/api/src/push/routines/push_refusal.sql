-- Why a task cannot take a config, or null if it can.
CREATE FUNCTION push_refusal(task tasks, config_id text, most integer) RETURNS text LANGUAGE sql AS $$
  SELECT CASE
    WHEN task.caller_id IS NULL THEN 'push-anonymous'
    WHEN (SELECT count(*) FROM push_configs WHERE task_id = task.id AND id <> config_id) >= most THEN 'push-full'
  END
$$;
