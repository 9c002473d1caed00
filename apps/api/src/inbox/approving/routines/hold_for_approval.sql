-- Has those messages of locked tasks await approval that their agent's setting covers, unless the agent has seen them.
CREATE FUNCTION hold_for_approval(agent agents, task_ids uuid[], at timestamptz) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF agent.approve_messages = 'none' THEN RETURN; END IF;
  PERFORM await_approval(ARRAY(SELECT i.id FROM unnest(task_ids) wanted,
    LATERAL (SELECT trust, relayed_from_seq FROM tasks WHERE id = wanted OFFSET 0) t,
    LATERAL (SELECT * FROM inbox_items WHERE task_id = wanted OFFSET 0) i
    WHERE i.kind = 'message' AND i.state NOT IN (:CLOSED_ITEM_STATES) AND i.approval IS NULL
      AND (agent.approve_messages = 'all' OR trust_mark(t.trust, t.relayed_from_seq, i.event_seq) = 'outside')), at);
END $$;
