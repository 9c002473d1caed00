-- Deliveries that share a line go out one at a time, oldest first.
CREATE FUNCTION add_delivery(workspace uuid, agent uuid, task uuid, of_kind text, content json, line text DEFAULT NULL,
  parked boolean DEFAULT false) RETURNS uuid LANGUAGE plpgsql AS $$
DECLARE
  added uuid;
BEGIN
  INSERT INTO deliveries (workspace_id, agent_id, task_id, kind, payload, order_key, enqueue_at, next_attempt_at)
  VALUES (workspace, agent, task, of_kind, content, line,
    CASE WHEN parked THEN parked_until() ELSE now() END, CASE WHEN NOT parked THEN now() END)
  RETURNING id INTO added;
  RETURN added;
END $$;
