-- The trace that the message at one event of a task came with.
CREATE FUNCTION item_traceparent(task uuid, seq integer) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT max(traceparent) FROM (SELECT * FROM inbox_items WHERE task_id = task OFFSET 0) i
    WHERE kind = 'message' AND event_seq = seq);
END $$;
