-- Reads tasks with just the events that each reader's view needs, all from one snapshot. One over max_bytes is null.
CREATE FUNCTION read_tasks(wanted jsonb, max_bytes integer) RETURNS TABLE (n integer, task json) LANGUAGE plpgsql :HOT_PATH AS $$
BEGIN
  RETURN QUERY
  SELECT r.n, CASE WHEN t.bytes > max_bytes THEN NULL ELSE json_build_object(
    'id', t.id, 'contextId', t.context_id, 'state', t.state, 'statusAt', t.status_at,
    'statusSeq', t.status_seq, 'lastSeq', t.last_seq, 'resentAs', t.resent_as,
    'bringsOutsideText', t.trust = 'team' AND t.last_seq > 1 AND t.relayed_from_seq IS DISTINCT FROM 1
      AND (went_abroad(t.id) OR has_read_outside_answer(t.agent_id, t.id)
        AND NOT EXISTS (SELECT FROM agents a WHERE a.id = t.agent_id AND a.trusted_relay)),
    'events', (SELECT coalesce(json_agg(needed), '[]') FROM (
      SELECT e.seq, e.author, e.in_history AS "inHistory",
        CASE WHEN e.seq = t.status_seq OR (r.history AND e.in_history) THEN e.message END AS message,
        CASE WHEN r.artifacts THEN e.artifacts END AS artifacts
      FROM task_events e
      WHERE e.task_id = t.id
        AND (e.seq = t.status_seq OR (r.history AND e.in_history) OR (r.artifacts AND e.artifacts IS NOT NULL))
        AND (r."forAgent" IS NOT TRUE OR e.seq <> ALL (ARRAY(
          SELECT event_seq FROM (SELECT * FROM inbox_items WHERE task_id = t.id OFFSET 0) i WHERE kind = 'message'
            AND (approval = 'awaited' OR (t.with_person AND leased_at IS NULL AND state NOT IN (:CLOSED_ITEM_STATES))))))
      ORDER BY e.seq) needed)) END
  FROM jsonb_to_recordset(wanted)
    AS r(n integer, id uuid, "agentId" uuid, "callerId" uuid, history boolean, artifacts boolean, "forAgent" boolean)
  -- OFFSET 0 keeps the planner on the primary key, away from the indexes that start with the agent.
  CROSS JOIN LATERAL (SELECT * FROM tasks WHERE id = r.id OFFSET 0) t
  WHERE t.agent_id = r."agentId" AND (t.caller_id IS NULL OR t.caller_id = r."callerId");
END $$;
