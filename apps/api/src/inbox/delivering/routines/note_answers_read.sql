-- A calling agent has read its task up to an event. The task remembers that, for an answer that has yet to land.
CREATE FUNCTION note_answers_read(of_task uuid, reader uuid, read_seq integer) RETURNS void
LANGUAGE plpgsql :HOT_PATH AS $$
BEGIN
  UPDATE tasks SET caller_read_seq = read_seq WHERE id = of_task AND caller_id = reader AND caller_read_seq < read_seq;
  IF NOT FOUND THEN RETURN; END IF;
  -- A question can be read, and acted on, before it has landed and got its mark.
  IF went_abroad(of_task) THEN PERFORM mark_answer(of_task, read_seq); END IF;
  UPDATE inbox_items SET already_read = true WHERE id = ANY (ARRAY(
    SELECT id FROM inbox_items WHERE task_id = of_task AND kind = 'answer' AND event_seq <= read_seq AND NOT already_read
    ORDER BY id FOR NO KEY UPDATE));
  -- A poll skips locked items, so it must look again.
  IF FOUND THEN PERFORM signal('inbox', reader::text); END IF;
END $$;
