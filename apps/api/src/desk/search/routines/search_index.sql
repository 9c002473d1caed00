-- The next tasks that may match, newest first: those whose entry does, and all whose entry is missing or out of date.
-- Null if there are more than `most_unindexed` of the latter.
-- The planner cannot tell how rare a prefix is, so it is given no choice. With less memory, the set of matches would
-- name pages instead of rows.
CREATE FUNCTION search_index(agent uuid, wanted tsquery, by_change boolean, before_at timestamptz, before_id uuid,
  most integer, most_unindexed integer) RETURNS uuid[]
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET jit = off SET work_mem = '32MB' AS $$
BEGIN
  RETURN (
    WITH unindexed AS MATERIALIZED (
      SELECT id, created_at, status_at FROM unindexed_tasks(agent, 'infinity', most_unindexed + 1)
      UNION
      -- Streamed output adds to a working task without a new status.
      (SELECT id, created_at, status_at FROM tasks t WHERE agent_id = agent AND state = 'TASK_STATE_WORKING'
         AND last_seq IS DISTINCT FROM (SELECT last_seq FROM search_entries WHERE task_id = t.id)
       LIMIT most_unindexed + 1))
    SELECT ARRAY(
      SELECT id FROM (
        SELECT task_id AS id, created_at, status_at FROM search_entries
        WHERE keys @@ wanted AND agent_id = agent AND task_id NOT IN (SELECT id FROM unindexed)
        UNION ALL TABLE unindexed) possible,
        LATERAL (SELECT CASE WHEN by_change THEN status_at ELSE created_at END AS at) placed
      WHERE (at, id) < (before_at, before_id) ORDER BY at DESC, id DESC LIMIT most)
    WHERE (SELECT count(*) FROM unindexed) <= most_unindexed);
END $$;
