-- One page of a caller's tasks, latest change first, and how many match, counted up to `most`.
-- An index for each filter would slow every message down, so this picks among those that there are. Each ORDER BY
-- names an index, which keeps the plans right on a table that has no statistics yet.
CREATE FUNCTION list_tasks(agent uuid, caller uuid, context text, wanted_state text, since timestamptz,
  before_at timestamptz, before_id uuid, page_size integer, most integer, OUT total integer, OUT page json)
LANGUAGE plpgsql STABLE :HOT_PATH SET enable_sort = off AS $$
BEGIN
  since := coalesce(since, '-infinity');
  before_at := coalesce(before_at, 'infinity');
  before_id := coalesce(before_id, 'ffffffff-ffff-ffff-ffff-ffffffffffff');

  IF context IS NULL THEN
    total := (SELECT count(*) FROM (
      SELECT FROM tasks WHERE agent_id = agent AND caller_id = caller AND status_at >= since
      ORDER BY status_at DESC, id DESC LIMIT most) counted);
  END IF;

  -- A conversation, or any state but the usual end, is a small part of a busy caller's tasks.
  IF context IS NOT NULL OR (total = most AND wanted_state <> 'TASK_STATE_COMPLETED') THEN
    WITH matching AS MATERIALIZED (
      SELECT id, status_at, bytes FROM (
        (SELECT * FROM tasks WHERE context_id = context AND caller_id = caller AND agent_id = agent
         ORDER BY created_at OFFSET 0)
        UNION ALL
        (SELECT * FROM tasks WHERE context IS NULL AND agent_id = agent AND state = wanted_state
         ORDER BY trust DESC, created_at DESC OFFSET 0)) t
      WHERE caller_id = caller AND (wanted_state IS NULL OR state = wanted_state) AND status_at >= since LIMIT most)
    SELECT (SELECT count(*) FROM matching), coalesce(json_agg(listed), '[]') INTO total, page FROM (
      SELECT id, status_at AS "statusAt", bytes FROM matching WHERE (status_at, id) < (before_at, before_id)
      ORDER BY status_at DESC, id DESC LIMIT page_size) listed;
    -- With more matches than were read, the latest may be missing. The walk below finds those.
    IF total < most THEN RETURN; END IF;
  ELSIF wanted_state IS NOT NULL THEN
    total := (SELECT count(*) FROM (
      SELECT FROM tasks WHERE agent_id = agent AND caller_id = caller AND status_at >= since AND state || '' = wanted_state
      ORDER BY status_at DESC, id DESC LIMIT most) counted);
  END IF;

  SELECT coalesce(json_agg(listed), '[]') INTO page FROM (
    SELECT id, status_at AS "statusAt", bytes FROM tasks
    WHERE agent_id = agent AND caller_id = caller AND status_at >= since AND (status_at, id) < (before_at, before_id)
      AND (context IS NULL OR context_id = context) AND (wanted_state IS NULL OR state = wanted_state)
    ORDER BY status_at DESC, id DESC LIMIT page_size) listed;
END $$;
