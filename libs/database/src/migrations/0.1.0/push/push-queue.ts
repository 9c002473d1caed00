const PARKED = `timestamptz '9999-01-01Z'`;

/**
 * One delivery for each update and config. Each holds all that it needs, since it may outlive its task. Only a
 * config's oldest push is due and the rest are parked, so the backlog of a dead receiver costs the relay nothing.
 */
export const pushQueue = `
CREATE FUNCTION queue_pushes(config push_configs, after_seq integer) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  line text := push_order_key(config.task_id, config.id);
  behind boolean;
BEGIN
  -- The lock keeps the last one from finishing before it can see its successor.
  PERFORM FROM deliveries WHERE status = 'pending' AND order_key = line ORDER BY position DESC LIMIT 1 FOR SHARE;
  behind := FOUND;

  INSERT INTO deliveries (workspace_id, agent_id, task_id, kind, order_key, payload, enqueue_at, next_attempt_at)
  SELECT a.workspace_id, a.id, t.id, 'push', line,
    -- The event is JSON inside a string, which jsonb carries whatever code points it holds.
    json_build_object('config', config, 'contextId', t.context_id, 'event', u.event::text),
    CASE WHEN u.due THEN now() ELSE ${PARKED} END, CASE WHEN u.due THEN now() END
  FROM tasks t JOIN agents a ON a.id = t.agent_id CROSS JOIN (
    SELECT e.seq, piece.place, piece.event, NOT behind AND row_number() OVER (ORDER BY e.seq, piece.place) = 1 AS due
    FROM task_events e CROSS JOIN LATERAL (
      SELECT place, json_build_object('artifacts', json_build_array(change)) AS event
      FROM json_array_elements(e.artifacts) WITH ORDINALITY AS changes(change, place)
      UNION ALL -- A null sorts last: the status follows its artifacts.
      SELECT NULL, json_build_object('state', e.state, 'author', e.author, 'message', e.message,
        'inHistory', e.in_history, 'at', e.created_at)
      WHERE e.state IS NOT NULL) piece
    WHERE e.task_id = config.task_id AND e.seq > after_seq) u
  WHERE t.id = config.task_id AND a.push_notifications
  ORDER BY u.seq, u.place;
END $$;

CREATE FUNCTION release_next_push() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE deliveries SET enqueue_at = now(), next_attempt_at = now()
  WHERE enqueue_at = ${PARKED} AND id = (
    SELECT id FROM deliveries WHERE status = 'pending' AND order_key = NEW.order_key ORDER BY position LIMIT 1);
  RETURN NULL;
END $$;
CREATE TRIGGER release_next_push AFTER UPDATE OF status ON deliveries FOR EACH ROW
  WHEN (NEW.kind = 'push' AND NEW.status <> 'pending') EXECUTE FUNCTION release_next_push();
`;
