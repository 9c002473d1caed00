-- Accepts a group of messages in one round trip, and gives each its own verdict. It locks agents, then tasks, in ID
-- order, and only then reads: a single statement's snapshot would predate its lock waits.
CREATE FUNCTION accept_messages(batch jsonb, bounds jsonb)
RETURNS TABLE (n integer, verdict text, decided_at timestamptz(3), detail json) LANGUAGE plpgsql :HOT_PATH AS $$
DECLARE
  messages incoming_message[] := ARRAY(SELECT m FROM jsonb_populate_recordset(NULL::incoming_message, batch) m ORDER BY m.n);
  agent_ids uuid[] := ARRAY(SELECT DISTINCT m.agent_id FROM unnest(messages) m);
  at timestamptz;
BEGIN
  PERFORM FROM agents WHERE id = ANY (agent_ids) ORDER BY id FOR NO KEY UPDATE;
  PERFORM FROM tasks WHERE id = ANY (ARRAY(SELECT m.task_id FROM unnest(messages) m WHERE NOT m.is_new))
    ORDER BY id FOR NO KEY UPDATE;
  at := date_trunc('milliseconds', clock_timestamp());
  RETURN QUERY SELECT v.n, v.verdict, at::timestamptz(3), v.detail
  FROM unnest(agent_ids) addressee, accept_for_agent(addressee, messages, bounds, at) v;
END $$;
