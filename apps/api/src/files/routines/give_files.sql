-- Makes files a task's, in the transaction that logs the message which names them.
CREATE FUNCTION give_files(task uuid, file_ids uuid[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  named uuid;
BEGIN
  FOR named IN SELECT DISTINCT unnest(file_ids) ORDER BY 1 LOOP
    UPDATE files SET erase_at = NULL WHERE id = named AND sha256 IS NOT NULL;
    -- It was there when the message was read. A second try finds that it is gone, and says so.
    IF NOT FOUND THEN RAISE serialization_failure USING MESSAGE = 'A file was erased on its way into a task.'; END IF;
    INSERT INTO task_files VALUES (named, task) ON CONFLICT DO NOTHING;
  END LOOP;
END $$;
