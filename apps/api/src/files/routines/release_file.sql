-- A file goes with the last task that has it.
CREATE FUNCTION release_file() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM FROM files WHERE id = OLD.file_id FOR NO KEY UPDATE;
  UPDATE files SET erase_at = now()
  WHERE id = OLD.file_id AND NOT EXISTS (SELECT FROM task_files WHERE file_id = OLD.file_id);
  PERFORM signal('files', '');
  RETURN NULL;
END $$;
