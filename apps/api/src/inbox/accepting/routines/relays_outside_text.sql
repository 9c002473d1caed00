-- Whether a teammate's message passes outside text on: it is known to, or it names a task that holds some.
CREATE FUNCTION relays_outside_text(m incoming_message) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  relays boolean := m.relayed IS TRUE;
  named uuid;
  task tasks;
BEGIN
  FOREACH named IN ARRAY coalesce(m.referenced, '{}') LOOP
    EXIT WHEN relays;
    SELECT * INTO task FROM tasks WHERE id = named;
    IF NOT FOUND THEN
      -- An answer may outlive its task.
      relays := EXISTS (SELECT FROM (SELECT agent_id, trust FROM inbox_items WHERE task_id = named OFFSET 0) i
        WHERE agent_id = m.caller_id AND trust = 'outside');
    ELSIF m.caller_id IN (task.agent_id, task.caller_id) THEN
      relays := trust_mark(task.trust, task.relayed_from_seq) = 'outside' OR has_read_outside_answer(m.caller_id, named);
    END IF;
  END LOOP;
  IF NOT relays THEN RETURN false; END IF;
  RETURN NOT EXISTS (SELECT FROM agents WHERE id = m.caller_id AND trusted_relay);
END $$;
