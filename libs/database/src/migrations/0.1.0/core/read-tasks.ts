import { HOT_FUNCTION } from './hot-function.js';

/** Reads tasks with just the events that each reader's view needs, all from one snapshot. One over `max_bytes` is null. */
export const readTasks = `
CREATE FUNCTION read_tasks(wanted jsonb, max_bytes integer) RETURNS TABLE (n integer, task json) ${HOT_FUNCTION} AS $$
BEGIN
  RETURN QUERY
  SELECT r.n, CASE WHEN t.bytes > max_bytes THEN NULL ELSE json_build_object(
    'id', t.id, 'contextId', t.context_id, 'state', t.state, 'statusAt', t.status_at,
    'statusSeq', t.status_seq, 'lastSeq', t.last_seq,
    'events', (SELECT coalesce(json_agg(needed), '[]') FROM (
      SELECT e.seq, e.author, e.in_history AS "inHistory",
        CASE WHEN e.seq = t.status_seq OR (r.history AND e.in_history) THEN e.message END AS message,
        CASE WHEN r.artifacts THEN e.artifacts END AS artifacts
      FROM task_events e
      WHERE e.task_id = t.id
        AND (e.seq = t.status_seq OR (r.history AND e.in_history) OR (r.artifacts AND e.artifacts IS NOT NULL))
      ORDER BY e.seq) needed)) END
  FROM jsonb_to_recordset(wanted)
    AS r(n integer, id uuid, "agentId" uuid, "callerId" uuid, history boolean, artifacts boolean)
  -- OFFSET 0 keeps the planner on the primary key, away from the indexes that start with the agent.
  CROSS JOIN LATERAL (SELECT * FROM tasks WHERE id = r.id OFFSET 0) t
  WHERE t.agent_id = r."agentId" AND (t.caller_id IS NULL OR t.caller_id = r."callerId");
END $$;
`;
