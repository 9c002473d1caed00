/**
 * Where callers want a task's changes posted. A config is changed only with its task locked, so each change of the
 * task is either before it or after it.
 */
export const pushConfigs = `
CREATE TABLE push_configs (
  task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
  id text NOT NULL,
  token_id uuid NOT NULL REFERENCES tokens ON DELETE CASCADE, -- whoever stole a token must lose its pushes with it
  url text NOT NULL,
  scheme text,
  sealed_headers text NOT NULL,
  PRIMARY KEY (task_id, id)
);
CREATE INDEX push_configs_by_token ON push_configs (token_id);

CREATE FUNCTION push_order_key(task_id uuid, config_id text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT 'push:' || task_id::text || ':' || config_id
$$;

-- Why a task cannot take a config, or null if it can.
CREATE FUNCTION push_refusal(task tasks, config_id text, most integer) RETURNS text LANGUAGE sql AS $$
  SELECT CASE
    WHEN task.caller_id IS NULL THEN 'push-anonymous'
    WHEN (SELECT count(*) FROM push_configs WHERE task_id = task.id AND id <> config_id) >= most THEN 'push-full'
  END
$$;

-- Locks oldest first, as a finishing delivery does with its successor.
CREATE FUNCTION lock_pending_pushes(of_task uuid, config_id text) RETURNS uuid[] LANGUAGE sql AS $$
  SELECT ARRAY(SELECT id FROM deliveries WHERE status = 'pending' AND order_key = push_order_key(of_task, config_id)
    ORDER BY position FOR NO KEY UPDATE)
$$;

-- Adds or replaces a config, and returns whether it is new. Pushes that still wait follow a replacement.
CREATE FUNCTION put_push_config(of_task uuid, given jsonb) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  config push_configs := jsonb_populate_record(NULL::push_configs, given);
  replaced integer;
  pending uuid[];
BEGIN
  config.task_id := of_task;
  PERFORM FROM tokens WHERE id = config.token_id FOR KEY SHARE;
  IF NOT FOUND THEN RETURN false; END IF;
  DELETE FROM push_configs WHERE task_id = of_task AND id = config.id;
  GET DIAGNOSTICS replaced = ROW_COUNT;
  INSERT INTO push_configs SELECT config.*;
  pending := lock_pending_pushes(of_task, config.id);
  UPDATE deliveries SET payload = jsonb_set(payload::jsonb, '{config}', to_jsonb(config))::json WHERE id = ANY (pending);
  RETURN replaced = 0;
END $$;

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
    AND task.state NOT IN ('TASK_STATE_SUBMITTED', 'TASK_STATE_WORKING', 'TASK_STATE_INPUT_REQUIRED') THEN
    PERFORM queue_pushes(c, task.status_seq - 1) FROM push_configs c WHERE c.task_id = of_task AND c.id = given->>'id';
  END IF;
  RETURN NULL;
END $$;

-- Skips the pushes that still wait, but for one under way, which records its own end.
CREATE FUNCTION delete_push_config(of_task uuid, config_id text, under_way uuid) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  pending uuid[];
BEGIN
  PERFORM FROM tasks WHERE id = of_task FOR NO KEY UPDATE;
  DELETE FROM push_configs WHERE task_id = of_task AND id = config_id;
  pending := lock_pending_pushes(of_task, config_id);
  UPDATE deliveries SET status = 'skipped', payload = '{}', next_attempt_at = NULL, finished_at = now()
  WHERE id = ANY (pending) AND id IS DISTINCT FROM under_way;
END $$;
`;
