-- An agent has failed. Its first rest lasts 5 s, and each failure that follows a rest doubles the next one. Failures
-- during a rest, as of messages that had not been tried, do not lengthen it.
CREATE FUNCTION begin_rest(agent agents, whose text, named text, described text, asked_seconds integer) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  at timestamptz := clock_timestamp();
  longest interval := CASE WHEN whose = 'answerer' THEN interval '5 minutes' ELSE interval '6 hours' END;
  health agent_health;
BEGIN
  INSERT INTO agent_health VALUES (agent.id, whose, named, described, at, '-infinity', 0, at) ON CONFLICT DO NOTHING;
  SELECT * INTO health FROM agent_health WHERE agent_id = agent.id FOR NO KEY UPDATE;
  IF health.succeeded_at >= health.failed_at THEN health.failing_since := at; END IF;

  IF greatest(health.succeeded_at, health.retried_at, agent.changed_at) >= health.failed_at THEN
    health.rests := 0;
    health.rest_ends_at := at + interval '5 seconds';
  ELSIF health.rest_ends_at <= at THEN
    -- It stops doubling at the longest, or a service's 503 as it comes back would begin a rest of hours.
    IF interval '5 seconds' * 2 ^ health.rests < longest THEN health.rests := health.rests + 1; END IF;
    health.rest_ends_at := at + interval '5 seconds' * 2 ^ health.rests;
  END IF;

  UPDATE agent_health SET fault = whose, reason = named, detail = described, failing_since = health.failing_since,
    failed_at = at, rests = health.rests,
    rest_ends_at = greatest(least(health.rest_ends_at, at + longest), at + make_interval(secs => asked_seconds))
  WHERE agent_id = agent.id;
END $$;
