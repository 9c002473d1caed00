-- A pending `hosted` delivery is one of an agent's turns at its model: it leases the oldest item and answers it.
-- Gives each hosted agent a turn for each ready item that has none coming, up to its concurrency on all processes.
CREATE FUNCTION dispatch_hosted() RETURNS void LANGUAGE plpgsql SET jit = off AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(hashtextextended('dispatch_hosted', 0));
  PERFORM add_delivery(a.workspace_id, a.id, NULL, 'hosted', '{}')
  FROM agents a,
    LATERAL (SELECT (a.hosted->>'concurrency')::integer AS places) allowed,
    LATERAL (SELECT count(*) AS items FROM (
      SELECT FROM inbox_items WHERE agent_id = a.id AND state = 'ready' ORDER BY position LIMIT places) few) ready,
    LATERAL (SELECT count(*) AS items FROM (
      SELECT FROM inbox_items WHERE agent_id = a.id AND state = 'leased' ORDER BY position LIMIT places) few) leased,
    LATERAL (SELECT count(*) AS pending, count(*) FILTER (WHERE next_attempt_at <= clock_timestamp()) AS due
      FROM deliveries WHERE agent_id = a.id AND status = 'pending' AND kind = 'hosted') turns,
    generate_series(1, least(ready.items, places - turns.pending, ready.items + leased.items - turns.due))
  WHERE a.hosted IS NOT NULL AND a.halted_at IS NULL AND a.deleted_at IS NULL;
END $$;
