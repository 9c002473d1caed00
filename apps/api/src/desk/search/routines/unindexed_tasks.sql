-- An agent's tasks that were made, or got a new status, since they were indexed: caller by caller, oldest change first.
-- It reads them off `tasks_by_caller`, so that no write of a task has to tell the index.
CREATE FUNCTION unindexed_tasks(agent uuid, changed_before timestamptz, most integer) RETURNS SETOF tasks
LANGUAGE plpgsql STABLE :HOT_PATH SET enable_sort = off AS $$
DECLARE
  nil constant uuid := '00000000-0000-0000-0000-000000000000';
BEGIN
  RETURN QUERY
  -- One probe for each caller. The last one finds null, which stands for the anonymous.
  WITH RECURSIVE callers (id) AS (
    SELECT (SELECT caller_id FROM tasks WHERE agent_id = agent ORDER BY caller_id LIMIT 1)
    UNION ALL
    SELECT (SELECT caller_id FROM tasks WHERE agent_id = agent AND caller_id > c.id ORDER BY caller_id LIMIT 1)
    FROM callers c WHERE c.id IS NOT NULL)
  SELECT changed.* FROM callers c
  LEFT JOIN LATERAL (
    SELECT status_at, task_id FROM search_progress WHERE agent_id = agent AND caller_id = coalesce(c.id, nil) OFFSET 0
  ) done ON true
  CROSS JOIN LATERAL (
    (SELECT * FROM tasks WHERE agent_id = agent AND caller_id = c.id AND status_at < changed_before
       AND (status_at, id) > (coalesce(done.status_at, '-infinity'), coalesce(done.task_id, nil))
     ORDER BY status_at, id LIMIT most)
    UNION ALL
    (SELECT * FROM tasks WHERE c.id IS NULL AND agent_id = agent AND caller_id IS NULL AND status_at < changed_before
       AND (status_at, id) > (coalesce(done.status_at, '-infinity'), coalesce(done.task_id, nil))
     ORDER BY caller_id, status_at, id LIMIT most)) changed
  LIMIT most;
END $$;
