-- The pushes that still wait go with the config, but for the one under way.
CREATE FUNCTION delete_push_config(of_task uuid, config_id text, under_way uuid) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM tasks WHERE id = of_task FOR NO KEY UPDATE;
  DELETE FROM push_configs WHERE task_id = of_task AND id = config_id;
  PERFORM skip_line(push_order_key(of_task, config_id), under_way);
END $$;
