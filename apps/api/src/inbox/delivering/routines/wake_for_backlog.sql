CREATE FUNCTION wake_for_backlog(agent agents) RETURNS void LANGUAGE sql AS $$
  SELECT wake_agent(agent, ARRAY(
    SELECT id FROM inbox_items WHERE agent_id = agent.id AND state = 'ready' ORDER BY position LIMIT 100))
$$;
