-- Called whenever items of an agent become ready to lease. The topic `messages` leaves polls for other kinds asleep.
CREATE FUNCTION wake_agent(agent agents, item_ids uuid[], topic text DEFAULT 'inbox') RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF agent.halted_at IS NOT NULL OR agent.deleted_at IS NOT NULL THEN RETURN; END IF;
  PERFORM signal(topic, agent.id::text);
  IF agent.hosted IS NOT NULL THEN PERFORM signal('hosted', ''); END IF;
  IF agent.remote IS NOT NULL THEN PERFORM signal('remote', 'mail'); END IF;
  IF agent.webhook_url IS NOT NULL THEN
    PERFORM add_delivery(agent.workspace_id, agent.id, i.task_id, 'webhook', json_build_object('itemId', i.id))
    FROM inbox_items i WHERE i.id = ANY (item_ids) ORDER BY i.position;
  END IF;
END $$;
