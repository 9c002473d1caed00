-- Judges, counts and stores those of the messages that are for one agent, in order.
CREATE FUNCTION accept_for_agent(addressee uuid, messages incoming_message[], bounds jsonb, at timestamptz)
RETURNS TABLE (n integer, verdict text, detail json) LANGUAGE plpgsql AS $$
DECLARE
  agent agents;
  m incoming_message;
  judged record;
  outside_waiting integer;
  -- The repeat keys that stored messages have. One query for the group costs much less than one for each message.
  used_keys uuid[] := ARRAY(SELECT own.repeat_key FROM unnest(messages) own WHERE own.agent_id = addressee
    AND EXISTS (SELECT FROM task_events e WHERE e.repeat_key = own.repeat_key OFFSET 0));
  may_repeat boolean;
  -- New tasks and the team's unlimited messages are gathered, and written together.
  new_tasks incoming_message[] := '{}';
  unlimited integer := 0;
  ready uuid[] := '{}';
  to_approve uuid[] := '{}';
BEGIN
  SELECT * INTO agent FROM agents WHERE id = addressee AND deleted_at IS NULL;
  FOREACH m IN ARRAY messages LOOP
    CONTINUE WHEN m.agent_id <> addressee;
    may_repeat := m.repeat_key = ANY (used_keys);
    -- A repeat is looked for among stored messages, and a follow-up keeps its place in the inbox.
    IF cardinality(new_tasks) > 0 AND (may_repeat OR NOT m.is_new) THEN
      PERFORM store_new_tasks(agent, new_tasks, at);
      new_tasks := '{}';
    END IF;

    judged := judge_message(m, agent, bounds, at, may_repeat);
    n := m.n;
    verdict := judged.verdict;
    detail := judged.detail;
    -- Last, because the count is costly and a flood that the limits refuse must not cause it.
    IF verdict = 'accepted' AND m.trust = 'outside' THEN
      outside_waiting := coalesce(outside_waiting, count_outside_waiting(addressee));
      IF outside_waiting >= share_of((bounds->>'waitingOutside')::integer, m, agent) THEN verdict := 'inbox-full'; END IF;
    END IF;
    RETURN NEXT;
    CONTINUE WHEN verdict <> 'accepted' OR m.depth = 'check';

    IF m.limit_key IS NOT NULL AND m.trust = 'team' AND agent.team_hourly_limit IS NULL THEN
      unlimited := unlimited + 1;
    ELSIF m.limit_key IS NOT NULL THEN
      PERFORM count_hourly(m, agent, at);
    END IF;
    CONTINUE WHEN m.depth = 'count';

    used_keys := used_keys || m.repeat_key;
    m.hop := judged.hop;
    m.parent := judged.parent;
    IF judged.traceparent IS NOT NULL THEN m.traceparent := coalesce(m.traceparent, judged.traceparent); END IF;
    IF m.trust = 'team' AND (m.relayed OR m.referenced IS NOT NULL) THEN m.relayed := relays_outside_text(m); END IF;
    IF m.trust = 'outside' THEN outside_waiting := outside_waiting + 1; END IF;
    IF m.is_new THEN
      new_tasks := new_tasks || m;
      ready := ready || m.item_id;
    ELSIF store_follow_up(m, at) THEN
      ready := ready || m.item_id;
    END IF;
    IF agent.approve_messages <> 'none' THEN to_approve := to_approve || m.task_id; END IF;
    IF m.push IS NOT NULL OR m.files IS NOT NULL THEN
      PERFORM store_new_tasks(agent, new_tasks, at);
      new_tasks := '{}';
      IF m.push IS NOT NULL THEN PERFORM put_push_config(m.task_id, m.push); END IF;
      PERFORM give_files(m.task_id, m.files);
    END IF;
  END LOOP;

  IF cardinality(new_tasks) > 0 THEN PERFORM store_new_tasks(agent, new_tasks, at); END IF;
  IF cardinality(to_approve) > 0 THEN
    PERFORM hold_for_approval(agent, to_approve, at);
    ready := ARRAY(SELECT id FROM (SELECT id, state FROM inbox_items WHERE id = ANY (ready) OFFSET 0) i WHERE state = 'ready');
  END IF;
  IF unlimited > 0 THEN PERFORM count_admissions(addressee, 'team', unlimited, at); END IF;
  IF cardinality(ready) > 0 THEN PERFORM wake_agent(agent, ready, 'messages'); END IF;
END $$;
