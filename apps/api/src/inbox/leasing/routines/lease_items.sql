-- Leases an agent's oldest ready items. It stops early once their tasks weigh max_bytes, but always takes one.
CREATE FUNCTION lease_items(leaser uuid, kinds text[], max_items integer, max_bytes integer, seconds integer)
RETURNS SETOF inbox_item_details LANGUAGE plpgsql :HOT_PATH AS $$
DECLARE
  agent agents;
  chosen uuid[];
BEGIN
  SELECT * INTO agent FROM agents WHERE id = leaser AND halted_at IS NULL AND deleted_at IS NULL;
  IF NOT FOUND THEN RETURN; END IF;
  seconds := coalesce(seconds, agent.lease_seconds);

  IF 'message' = ANY (kinds) AND EXISTS (SELECT FROM agent_health WHERE agent_id = leaser AND (failed_at > succeeded_at
    OR EXISTS (SELECT FROM inbox_items i WHERE i.agent_id = leaser AND i.state = 'ready' AND i.failed_at IS NOT NULL
      ORDER BY i.fault, i.failed_at OFFSET 0)))
  THEN
    chosen := untried_first(leaser, kinds, max_items);
  ELSIF 'message' = ANY (kinds) THEN
    chosen := ARRAY(SELECT id FROM inbox_items WHERE agent_id = leaser AND state = 'ready' AND kind = ANY (kinds)
      ORDER BY position LIMIT max_items FOR NO KEY UPDATE SKIP LOCKED);
  ELSE
    -- Through their own index, so that a backlog of messages is not read past.
    chosen := ARRAY(SELECT notice.id FROM unnest(kinds) wanted, LATERAL (
        SELECT id, position FROM inbox_items
        WHERE agent_id = leaser AND state = 'ready' AND kind <> 'message' AND kind = wanted
        ORDER BY position LIMIT max_items FOR NO KEY UPDATE SKIP LOCKED) notice
      ORDER BY notice.position LIMIT max_items);
  END IF;
  IF cardinality(chosen) = 0 THEN RETURN; END IF;

  IF cardinality(chosen) > 1 THEN
    chosen := ARRAY(SELECT id FROM (
        SELECT i.id, sum(t.bytes) OVER (ORDER BY i.position ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS before
        FROM inbox_items i LEFT JOIN tasks t ON t.id = i.task_id WHERE i.id = ANY (chosen)) weighed
      WHERE coalesce(before, 0) < max_bytes);
  END IF;

  UPDATE inbox_items SET state = 'leased', attempt = attempt + 1, lease_token = gen_random_uuid(), outcome = NULL,
    lease_seconds = seconds, leased_at = clock_timestamp(), due_at = agent_clock(agent) + make_interval(secs => seconds)
  WHERE id = ANY (chosen);
  RETURN QUERY SELECT * FROM inbox_item_details WHERE id = ANY (chosen) ORDER BY position;
END $$;
