import { HOT_FUNCTION } from './hot-function.js';

/** The two halves of changing tasks: lock and read them, then write what the state machine decided. */
export const changeTasks = `
CREATE FUNCTION lock_tasks(task_ids uuid[], item_ids uuid[]) RETURNS json ${HOT_FUNCTION} AS $$
BEGIN
  task_ids := task_ids || ARRAY(SELECT task_id FROM inbox_items WHERE id = ANY (item_ids) AND kind = 'message');
  PERFORM FROM tasks WHERE id = ANY (task_ids) ORDER BY id FOR NO KEY UPDATE;
  item_ids := item_ids || ARRAY(SELECT id FROM inbox_items
    WHERE task_id = ANY (task_ids) AND kind = 'message' AND state NOT IN ('done', 'dead'));
  PERFORM FROM inbox_items WHERE id = ANY (item_ids) ORDER BY id FOR NO KEY UPDATE;

  RETURN json_build_object(
    'now', date_trunc('milliseconds', clock_timestamp()),
    'tasks', (SELECT coalesce(json_agg(locked), '[]') FROM (
      SELECT t.id, t.agent_id AS "agentId", t.caller_id AS "callerId", t.sender, t.trust, t.context_id AS "contextId",
        t.state, t.sealed, t.last_seq AS "lastSeq", t.status_seq AS "statusSeq", t.answer_seq AS "answerSeq",
        t.message_count AS "messageCount", t.bytes, t.parent_task_id AS "parentTaskId", t.created_at AS "createdAt",
        EXISTS (SELECT FROM inbox_items WHERE task_id = t.id AND kind = 'message' AND leased_at IS NOT NULL) AS seen,
        (SELECT message FROM task_events WHERE task_id = t.id AND seq = t.answer_seq) AS "lastAnswer",
        json_build_object('handle', a.handle, 'workspaceId', a.workspace_id, 'workspace', w.slug,
          'moderated', w.moderation IS NOT NULL) AS agent
      FROM tasks t JOIN agents a ON a.id = t.agent_id JOIN workspaces w ON w.id = a.workspace_id
      WHERE t.id = ANY (task_ids)) locked),
    'items', (SELECT coalesce(json_agg(locked), '[]') FROM (
      SELECT i.id, i.agent_id AS "agentId", i.task_id AS "taskId", i.event_seq AS "eventSeq", i.kind, i.state, i.attempt,
        i.lease_token AS "leaseToken", i.lease_seconds AS "leaseSeconds", i.outcome,
        coalesce(i.due_at <= agent_clock(a), false) AS overdue, a.halted_at IS NOT NULL AS paused,
        a.max_attempts AS "maxAttempts"
      FROM inbox_items i JOIN agents a ON a.id = i.agent_id WHERE i.id = ANY (item_ids) ORDER BY i.position) locked));
END $$;

-- Content arrives as JSON inside strings, which jsonb carries whatever code points it holds.
CREATE FUNCTION write_task_changes(changes jsonb, at timestamptz) RETURNS void ${HOT_FUNCTION} AS $$
BEGIN
  INSERT INTO task_events (task_id, seq, author, state, message, in_history, artifacts, created_at)
  SELECT c."taskId", c.seq, c.author, c.state, c.message::json, c."inHistory", c.artifacts::json, at
  FROM jsonb_to_recordset(changes->'events')
    AS c("taskId" uuid, seq integer, author text, state text, message text, "inHistory" boolean, artifacts text);

  UPDATE tasks t SET state = c.state, sealed = c.sealed, last_seq = c."lastSeq", status_seq = c."statusSeq",
    answer_seq = c."answerSeq", message_count = c."messageCount", bytes = c.bytes,
    status_at = CASE WHEN c."statusSeq" = t.status_seq THEN t.status_at ELSE at END
  FROM jsonb_to_recordset(changes->'tasks') AS c(id uuid, state text, sealed boolean, "lastSeq" integer,
    "statusSeq" integer, "answerSeq" integer, "messageCount" integer, bytes integer)
  WHERE t.id = c.id;

  UPDATE inbox_items i SET state = c.state, attempt = c.attempt, lease_token = c."leaseToken", outcome = c.outcome,
    due_at = CASE WHEN c."dueInSeconds" IS NOT NULL THEN
      (SELECT agent_clock(a) FROM agents a WHERE a.id = i.agent_id) + make_interval(secs => c."dueInSeconds") END
  FROM jsonb_to_recordset(changes->'items')
    AS c(id uuid, state text, attempt integer, "leaseToken" uuid, outcome text, "dueInSeconds" integer)
  WHERE i.id = c.id;

  IF changes->'notices' <> '[]' THEN
    INSERT INTO inbox_items (id, agent_id, task_id, event_seq, kind, trust, notice, state, created_at)
    SELECT c.id, c."agentId", c."taskId", c."eventSeq", c.kind, c.trust, c.notice::json, 'ready', at
    FROM jsonb_to_recordset(changes->'notices')
      AS c(id uuid, "agentId" uuid, "taskId" uuid, "eventSeq" integer, kind text, trust text, notice text)
    ON CONFLICT (id) DO NOTHING;
  END IF;

  IF changes->'answers' <> '[]' THEN
    -- Logged under the calling agent, so that it outlives the one that answered.
    INSERT INTO deliveries (workspace_id, agent_id, task_id, kind, order_key, payload)
    SELECT coalesce((SELECT workspace_id FROM agents WHERE id = c."agentId"), c."workspaceId"), c."agentId", c."taskId",
      'answer', 'answer:' || c."taskId", c.payload::json
    FROM jsonb_to_recordset(changes->'answers') AS c("agentId" uuid, "workspaceId" uuid, "taskId" uuid, payload text);
  END IF;

  PERFORM announce_task(c.id, c."afterSeq") FROM jsonb_to_recordset(changes->'tasks') AS c(id uuid, "afterSeq" integer);
  PERFORM wake_agent(a, c."itemIds")
  FROM jsonb_to_recordset(changes->'wakes') AS c("agentId" uuid, "itemIds" uuid[]) JOIN agents a ON a.id = c."agentId";
END $$;
`;
