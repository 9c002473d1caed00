-- Keeps a workspace's totals, so that the quota needs no sum. Its row lock also puts those who ask for room in line.
CREATE FUNCTION count_file_bytes() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  file files := CASE TG_OP WHEN 'DELETE' THEN OLD ELSE NEW END;
  added bigint := coalesce(NEW.bytes, 0) - coalesce(OLD.bytes, 0);
BEGIN
  IF TG_OP = 'INSERT' THEN INSERT INTO file_usage VALUES (file.workspace_id, 0, 0) ON CONFLICT DO NOTHING; END IF;
  UPDATE file_usage SET bytes = bytes + added, anonymous_bytes = anonymous_bytes + added * file.for_anonymous::integer
  WHERE workspace_id = file.workspace_id;
  RETURN NULL;
END $$;
