-- Which hourly limit has no room for the message, if any, and for how many seconds.
CREATE FUNCTION hourly_refusal(m incoming_message, agent agents, at timestamptz, OUT verdict text, OUT wait integer)
LANGUAGE plpgsql AS $$
DECLARE
  outside_wait integer;
  share integer;
BEGIN
  IF m.limit_key IS NULL THEN
    RETURN;
  ELSIF m.trust = 'team' THEN
    wait := limit_wait(agent.id, 'team', agent.team_hourly_limit, at);
    verdict := CASE WHEN wait IS NOT NULL THEN 'team-limit' END;
  ELSE
    outside_wait := limit_wait(agent.id, 'outside', agent.hourly_limit, at);
    share := share_of(agent.hourly_limit, m, agent);
    IF share < agent.hourly_limit THEN
      outside_wait := greatest(outside_wait, limit_wait(agent.id, 'unlisted', share, at));
    END IF;
    wait := greatest(outside_wait, limit_wait(agent.id, m.limit_key, agent.sender_hourly_limit, at));
    verdict := CASE WHEN outside_wait IS NOT NULL THEN 'hourly-limit' WHEN wait IS NOT NULL THEN 'sender-limit' END;
  END IF;
END $$;
