/** The hourly limits: an exact sliding window. The caller holds the agent's lock. */
export const limits = `
CREATE FUNCTION next_admission(agent uuid, limit_scope text) RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
  RETURN coalesce((SELECT ordinal + count FROM admissions
    WHERE agent_id = agent AND scope = limit_scope ORDER BY ordinal DESC LIMIT 1), 0);
END $$;

CREATE FUNCTION count_admissions(agent uuid, limit_scope text, admitted integer, at timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO admissions VALUES (agent, limit_scope, next_admission(agent, limit_scope), admitted, at);
END $$;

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
`;
