-- Counts a message against the limits that hourly_refusal looks at.
CREATE FUNCTION count_hourly(m incoming_message, agent agents, at timestamptz) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF m.trust = 'team' THEN
    PERFORM count_admissions(m.agent_id, 'team', 1, at);
  ELSE
    PERFORM count_admissions(m.agent_id, 'outside', 1, at), count_admissions(m.agent_id, m.limit_key, 1, at);
    IF is_unlisted(m, agent) THEN PERFORM count_admissions(m.agent_id, 'unlisted', 1, at); END IF;
  END IF;
END $$;
