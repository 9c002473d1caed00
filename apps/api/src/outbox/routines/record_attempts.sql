-- Logs attempts, each unless it is logged already. A payload may hold a message, so it stays only while a retry could need it.
CREATE FUNCTION record_attempts(made json) RETURNS void LANGUAGE plpgsql :HOT_PATH AS $$
DECLARE
  ids uuid[] := ARRAY(SELECT id FROM json_to_recordset(made) AS m(id uuid));
  lines bigint;
BEGIN
  WITH attempted AS (
    UPDATE deliveries d SET attempts = d.attempts + 1, status = m.status, task_id = coalesce(d.task_id, m."taskId"),
      next_attempt_at = now() + make_interval(secs => m."retryInSeconds"),
      enqueue_at = now() + make_interval(secs => coalesce(m."retryInSeconds", 0)),
      finished_at = CASE WHEN m.status <> 'pending' THEN now() END,
      payload = CASE WHEN m.status IN ('succeeded', 'skipped') THEN '{}' ELSE d.payload END
    FROM json_to_recordset(made) AS m(id uuid, attempts integer, status text, "retryInSeconds" float8, result text,
      "httpStatus" integer, detail text, "durationMs" integer, "taskId" uuid)
    -- The concatenation keeps the planner on the primary key, away from the indexes of pending rows.
    -- The list keeps it from walking the whole key, as it would plan to while the table is empty.
    WHERE d.id = ANY (ids) AND d.id = m.id AND d.attempts = m.attempts AND d.status || '' = 'pending'
    RETURNING d.id, d.attempts, d.order_key, m.result, m."httpStatus", m.detail, m."durationMs"),
  logged AS (
    INSERT INTO delivery_attempts (delivery_id, number, result, http_status, detail, duration_ms)
    SELECT id, attempts, result, "httpStatus", detail, "durationMs" FROM attempted)
  SELECT count(order_key) INTO lines FROM attempted;
  IF lines > 0 THEN PERFORM signal('outbox', ''); END IF;
END $$;
