-- A message follows the deepest of the tasks that it names and that its sender has sent or received.
CREATE FUNCTION place_in_chain(m incoming_message, OUT hop integer, OUT parent uuid, OUT traceparent text)
LANGUAGE plpgsql AS $$
BEGIN
  SELECT t.hop + 1, t.id, t.traceparent INTO hop, parent, traceparent FROM tasks t
  WHERE t.id = ANY (m.referenced) AND m.caller_id IN (t.agent_id, t.caller_id) ORDER BY t.hop DESC LIMIT 1;
END $$;
