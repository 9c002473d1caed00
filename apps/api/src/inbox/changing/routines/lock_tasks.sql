-- The first half of a change: locks tasks and items, and reads them for transitions/.
CREATE FUNCTION lock_tasks(task_ids uuid[], item_ids uuid[]) RETURNS json LANGUAGE plpgsql :HOT_PATH AS $$
BEGIN
  task_ids := task_ids || ARRAY(SELECT task_id FROM inbox_items WHERE id = ANY (item_ids) AND kind = 'message');
  PERFORM FROM tasks WHERE id = ANY (task_ids) ORDER BY id FOR NO KEY UPDATE;
  item_ids := item_ids || ARRAY(SELECT id FROM inbox_items
    WHERE task_id = ANY (task_ids) AND kind = 'message' AND state NOT IN (:CLOSED_ITEM_STATES));
  PERFORM FROM inbox_items WHERE id = ANY (item_ids) ORDER BY id FOR NO KEY UPDATE;

  RETURN json_build_object(
    'now', date_trunc('milliseconds', clock_timestamp()),
    'tasks', (SELECT coalesce(json_agg(locked), '[]') FROM (
      SELECT t.id, t.agent_id AS "agentId", t.caller_id AS "callerId", t.sender, t.trust, t.context_id AS "contextId",
        t.state, t.answer_in_transit AS "answerInTransit", t.with_person AS "withPerson",
        a.approve_answers IN ('all', t.trust) AS "needsApprovedAnswers", t.held_chunks_seq AS "heldChunksSeq",
        t.last_seq AS "lastSeq", t.status_seq AS "statusSeq", t.answer_seq AS "answerSeq",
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
        i.held_for AS "heldFor", i.held_seq AS "heldSeq", i.approval, i.person,
        coalesce(i.due_at <= agent_clock(a), false) AS overdue, a.halted_at IS NOT NULL AS paused,
        a.max_attempts AS "maxAttempts", i.failed_at IS NOT NULL AS "hasFailed",
        coalesce(h.succeeded_at > i.failed_at, false) AS "othersSucceeded",
        coalesce(i.gives_up_at <= agent_clock(a), false) AS "isOutOfTime",
        coalesce(h.failed_at > h.succeeded_at, false) AS failing
      FROM inbox_items i JOIN agents a ON a.id = i.agent_id LEFT JOIN agent_health h ON h.agent_id = i.agent_id
      WHERE i.id = ANY (item_ids) ORDER BY i.position) locked));
END $$;
