-- An agent's clock stands still while it is paused, so resuming rewrites no deadline.
CREATE FUNCTION agent_clock(agent agents) RETURNS timestamptz LANGUAGE sql AS $$
  SELECT coalesce(agent.halted_at, clock_timestamp()) - agent.halted_for
$$;
