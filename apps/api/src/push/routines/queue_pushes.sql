-- One delivery for each update past after_seq. Each holds all that it needs, since it may outlive its task. Only a
-- config's oldest push is due and the rest are parked.
CREATE FUNCTION queue_pushes(config push_configs, after_seq integer) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  line text := push_order_key(config.task_id, config.id);
  behind boolean;
BEGIN
  -- The lock keeps the last one from finishing before it can see its successor.
  PERFORM FROM deliveries WHERE status = 'pending' AND order_key = line ORDER BY position DESC LIMIT 1 FOR SHARE;
  behind := FOUND;

  PERFORM add_delivery(a.workspace_id, a.id, t.id, 'push',
    -- The event is JSON inside a string, which jsonb carries whatever code points it holds.
    json_build_object('config', config, 'contextId', t.context_id, 'event', u.event::text), line, parked => NOT u.due)
  FROM tasks t JOIN agents a ON a.id = t.agent_id CROSS JOIN (
    SELECT e.seq, piece.place, piece.event, NOT behind AND row_number() OVER (ORDER BY e.seq, piece.place) = 1 AS due
    FROM task_events e CROSS JOIN LATERAL (
      SELECT place, json_build_object('artifacts', json_build_array(change)) AS event
      FROM json_array_elements(e.artifacts) WITH ORDINALITY AS changes(change, place)
      WHERE config.a2a_version <> '0.3' -- whose pushes are whole tasks, one for each status
      UNION ALL -- A null sorts last: the status follows its artifacts.
      SELECT NULL, json_build_object('state', e.state, 'author', e.author, 'message', e.message,
        'inHistory', e.in_history, 'at', e.created_at)
      WHERE e.state IS NOT NULL) piece
    WHERE e.task_id = config.task_id AND e.seq > after_seq) u
  WHERE t.id = config.task_id AND a.push_notifications
  ORDER BY u.seq, u.place;
END $$;
