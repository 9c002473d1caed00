-- Calling agents have read their tasks up to an event. A task remembers that, for an answer that has yet to land.
CREATE FUNCTION note_answers_read(reads json) RETURNS void LANGUAGE plpgsql :HOT_PATH AS $$
DECLARE
  one record;
  task_ids uuid[] := '{}';
BEGIN
  FOR one IN SELECT * FROM json_to_recordset(reads) AS r("taskId" uuid, "readerId" uuid, seq integer) ORDER BY "taskId" LOOP
    UPDATE tasks SET caller_read_seq = one.seq
    WHERE id = one."taskId" AND caller_id IS NOT DISTINCT FROM one."readerId" AND caller_read_seq < one.seq;
    CONTINUE WHEN NOT FOUND;
    task_ids := task_ids || one."taskId";
    -- A question can be read, and acted on, before it has landed and got its mark.
    IF went_abroad(one."taskId") THEN PERFORM mark_answer(one."taskId", one.seq); END IF;
  END LOOP;

  FOR one IN WITH noted AS (
      UPDATE inbox_items SET already_read = true WHERE id = ANY (ARRAY(
        SELECT id FROM inbox_items i WHERE task_id = ANY (task_ids) AND kind = 'answer' AND NOT already_read
          AND event_seq <= (SELECT caller_read_seq FROM tasks WHERE id = i.task_id)
        ORDER BY id FOR NO KEY UPDATE))
      RETURNING agent_id)
    SELECT DISTINCT agent_id FROM noted
  LOOP
    -- A poll skips locked items, so it must look again.
    PERFORM signal('inbox', one.agent_id::text);
  END LOOP;
END $$;
