-- The number that the next message of the scope gets.
CREATE FUNCTION next_admission(agent uuid, limit_scope text) RETURNS bigint LANGUAGE plpgsql AS $$
BEGIN
  RETURN coalesce((SELECT ordinal + count FROM admissions
    WHERE agent_id = agent AND scope = limit_scope ORDER BY ordinal DESC LIMIT 1), 0);
END $$;
