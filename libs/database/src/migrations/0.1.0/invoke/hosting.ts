/** A pending `hosted` delivery is one of an agent's turns at its model: it leases the oldest item and answers it. */
export const hosting = `
CREATE TABLE model_usage (
  agent_id uuid NOT NULL REFERENCES agents ON DELETE CASCADE,
  day date NOT NULL, -- in UTC
  calls integer NOT NULL,
  failures integer NOT NULL,
  input_tokens bigint NOT NULL,
  output_tokens bigint NOT NULL,
  PRIMARY KEY (agent_id, day)
);

CREATE INDEX agents_hosted ON agents (id) WHERE hosted IS NOT NULL;
CREATE INDEX deliveries_hosted ON deliveries (agent_id) WHERE status = 'pending' AND kind = 'hosted';

-- Gives each hosted agent a turn for each ready item that has none coming, up to its concurrency on all processes.
CREATE FUNCTION dispatch_hosted() RETURNS void LANGUAGE plpgsql SET jit = off AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(hashtextextended('dispatch_hosted', 0));
  INSERT INTO deliveries (workspace_id, agent_id, kind, payload)
  SELECT a.workspace_id, a.id, 'hosted', '{}'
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

CREATE FUNCTION signal_hosted() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM signal('hosted', '');
  RETURN NULL;
END $$;
CREATE TRIGGER signal_hosted AFTER UPDATE OF status ON deliveries FOR EACH ROW WHEN (NEW.kind = 'hosted')
  EXECUTE FUNCTION signal_hosted();
CREATE TRIGGER signal_hosted AFTER UPDATE OF hosted ON agents FOR EACH ROW EXECUTE FUNCTION signal_hosted();
`;
