-- Seconds until the scope has room for one more message, or null if it has room now.
CREATE FUNCTION limit_wait(agent uuid, limit_scope text, most integer, at timestamptz, span interval DEFAULT '1 hour')
RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
  deciding bigint;
  frees_at timestamptz;
BEGIN
  IF most IS NULL THEN RETURN NULL; END IF;
  IF most = 0 THEN RETURN extract(epoch FROM span); END IF;
  deciding := next_admission(agent, limit_scope) - most;
  SELECT created_at + span INTO frees_at FROM admissions
  WHERE agent_id = agent AND scope = limit_scope AND ordinal <= deciding ORDER BY ordinal DESC LIMIT 1;
  RETURN CASE WHEN frees_at > at THEN ceil(extract(epoch FROM frees_at - at)) END;
END $$;
