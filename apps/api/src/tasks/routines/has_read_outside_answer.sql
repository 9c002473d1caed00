-- Whether an agent has read an outside answer to something that it sent for a task, at the address or in its inbox.
CREATE FUNCTION has_read_outside_answer(reader uuid, for_task uuid) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  RETURN EXISTS (
    SELECT FROM (SELECT id, caller_id, caller_read_seq FROM tasks
      WHERE parent_task_id = for_task AND (trust = 'outside' OR relayed_from_seq IS NOT NULL) OFFSET 0) sent
    WHERE caller_id = reader AND (caller_read_seq > 0 OR EXISTS (
      SELECT FROM (SELECT kind, leased_at FROM inbox_items WHERE task_id = sent.id OFFSET 0) i
      WHERE kind = 'answer' AND leased_at IS NOT NULL)));
END $$;
