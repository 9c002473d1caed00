-- The second half of a change: writes what a transition decided.
-- Content arrives as JSON inside strings, which jsonb carries whatever code points it holds.
CREATE FUNCTION write_task_changes(changes jsonb, at timestamptz) RETURNS void LANGUAGE plpgsql :HOT_PATH AS $$
BEGIN
  INSERT INTO task_events (task_id, seq, author, state, message, in_history, artifacts, withheld, aside, created_at)
  SELECT c."taskId", c.seq, c.author, c.state, c.message::json, c."inHistory", c.artifacts::json, c.withheld::json,
    c.aside::json, at
  FROM jsonb_to_recordset(changes->'events')
    AS c("taskId" uuid, seq integer, author text, state text, message text, "inHistory" boolean, artifacts text,
      withheld text, aside text);

  UPDATE tasks t SET state = c.state, answer_in_transit = c."answerInTransit", last_seq = c."lastSeq",
    status_seq = c."statusSeq", answer_seq = c."answerSeq", message_count = c."messageCount", bytes = c.bytes,
    with_person = c."withPerson", held_chunks_seq = c."heldChunksSeq",
    status_at = CASE WHEN c."statusSeq" = t.status_seq THEN t.status_at ELSE at END
  FROM jsonb_to_recordset(changes->'tasks') AS c(id uuid, state text, "answerInTransit" boolean, "lastSeq" integer,
    "statusSeq" integer, "answerSeq" integer, "messageCount" integer, bytes integer, "withPerson" boolean,
    "heldChunksSeq" integer)
  WHERE t.id = c.id;

  UPDATE inbox_items i SET state = c.state, attempt = c.attempt, lease_token = c."leaseToken", outcome = c.outcome,
    held_for = c."heldFor", held_seq = c."heldSeq", approval = c.approval, person = c.person::json,
    held_since = CASE WHEN c."heldFor" = i.held_for THEN i.held_since WHEN c."heldFor" IS NOT NULL THEN at END,
    due_at = CASE WHEN c."dueInSeconds" IS NOT NULL THEN
      (SELECT agent_clock(a) FROM agents a WHERE a.id = i.agent_id) + make_interval(secs => c."dueInSeconds") END,
    dead_since = CASE c.state WHEN 'dead' THEN coalesce(i.dead_since, at) WHEN 'done' THEN i.dead_since END
  FROM jsonb_to_recordset(changes->'items')
    AS c(id uuid, state text, attempt integer, "leaseToken" uuid, outcome text, "dueInSeconds" integer,
      "heldFor" text, "heldSeq" integer, approval text, person text)
  WHERE i.id = c.id;

  IF changes->'files' <> '[]' THEN
    PERFORM give_files(c."taskId", c.ids) FROM jsonb_to_recordset(changes->'files') AS c("taskId" uuid, ids uuid[]);
  END IF;

  IF changes->'health' <> '[]' THEN PERFORM write_health(changes->'health'); END IF;

  IF changes->'notices' <> '[]' THEN
    INSERT INTO inbox_items (id, agent_id, task_id, event_seq, kind, trust, notice, state, created_at, already_read)
    SELECT c.id, c."agentId", c."taskId", c."eventSeq", c.kind, c.trust, c.notice::json, 'ready', at,
      c.kind = 'answer' AND EXISTS (SELECT FROM tasks WHERE id = c."taskId" AND caller_read_seq >= c."eventSeq" OFFSET 0)
    FROM jsonb_to_recordset(changes->'notices')
      AS c(id uuid, "agentId" uuid, "taskId" uuid, "eventSeq" integer, kind text, trust text, notice text)
    ON CONFLICT (id) DO NOTHING;
  END IF;

  IF changes->'answers' <> '[]' THEN
    -- Logged under the calling agent, so that it outlives the one that answered.
    PERFORM add_delivery(coalesce((SELECT workspace_id FROM agents WHERE id = c."agentId"), c."workspaceId"),
      c."agentId", c."taskId", 'answer', c.payload::json, 'answer:' || c."taskId")
    FROM jsonb_to_recordset(changes->'answers') AS c("agentId" uuid, "workspaceId" uuid, "taskId" uuid, payload text);
  END IF;

  PERFORM announce_task(c.id, c."afterSeq") FROM jsonb_to_recordset(changes->'tasks') AS c(id uuid, "afterSeq" integer);
  PERFORM wake_agent(a, c."itemIds")
  FROM jsonb_to_recordset(changes->'wakes') AS c("agentId" uuid, "itemIds" uuid[]) JOIN agents a ON a.id = c."agentId";
END $$;
