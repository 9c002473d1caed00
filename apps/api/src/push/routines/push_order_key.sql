CREATE FUNCTION push_order_key(task_id uuid, config_id text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT 'push:' || task_id::text || ':' || config_id
$$;
