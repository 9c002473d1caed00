-- The rules for one message, in their order. It changes nothing. `agent` is null if there is none any more.
CREATE FUNCTION judge_message(m incoming_message, agent agents, bounds jsonb, at timestamptz, may_repeat boolean,
  OUT verdict text, OUT detail json, OUT hop integer, OUT parent uuid, OUT traceparent text) LANGUAGE plpgsql AS $$
DECLARE
  limited record;
BEGIN
  IF agent.id IS NULL THEN verdict := 'no-agent'; RETURN; END IF;

  IF may_repeat THEN
    SELECT json_build_object('taskId', e.task_id, 'seq', e.seq, 'message', e.message,
      'contextId', (SELECT context_id FROM tasks WHERE id = e.task_id)) INTO detail
    FROM task_events e WHERE e.repeat_key = m.repeat_key AND e.created_at > at - interval '24 hours';
    IF FOUND THEN verdict := 'repeat'; RETURN; END IF;
  END IF;

  IF agent.halted_at IS NOT NULL THEN verdict := 'paused'; RETURN; END IF;

  IF NOT m.is_new THEN verdict := follow_up_refusal(m, bounds); END IF;
  IF verdict IS NOT NULL THEN RETURN; END IF;

  IF m.referenced IS NOT NULL THEN SELECT * INTO hop, parent, traceparent FROM place_in_chain(m); END IF;
  hop := greatest(hop, m.least_hop, 1);
  IF hop > m.max_hops THEN
    verdict := 'loop';
    detail := json_build_object('parentTaskId', parent, 'maxHops', m.max_hops);
    RETURN;
  END IF;

  -- The usual case, which saves two calls.
  IF m.trust = 'team' AND agent.team_hourly_limit IS NULL THEN verdict := 'accepted'; RETURN; END IF;
  limited := hourly_refusal(m, agent, at);
  detail := to_json(limited.wait);
  verdict := coalesce(limited.verdict, 'accepted');
END $$;
