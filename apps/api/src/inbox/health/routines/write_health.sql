-- Records what became of attempts, on their items and in their agents' health.
CREATE FUNCTION write_health(notes jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  note record;
  agent agents;
BEGIN
  FOR note IN
    SELECT * FROM jsonb_to_recordset(notes)
      AS n(id uuid, "agentId" uuid, outcome text, fault text, reason text, detail text, "retryAfterSeconds" integer)
    -- By agent, so that two groups cannot deadlock, and a success has the last word.
    ORDER BY "agentId", outcome NULLS FIRST
  LOOP
    IF note.outcome = 'succeeded' THEN
      UPDATE agent_health SET succeeded_at = clock_timestamp() WHERE agent_id = note."agentId";
    END IF;
    IF note.outcome IS NOT NULL THEN
      UPDATE inbox_items SET fault = NULL, fault_detail = NULL, failed_at = NULL, gives_up_at = NULL
      WHERE id = note.id AND failed_at IS NOT NULL;
      CONTINUE;
    END IF;

    SELECT * INTO agent FROM agents WHERE id = note."agentId";
    UPDATE inbox_items SET fault = note.fault, fault_detail = note.detail, failed_at = clock_timestamp(),
      gives_up_at = coalesce(gives_up_at, agent_clock(agent) + :LONGEST_FAILING)
    WHERE id = note.id;
    UPDATE inbox_items SET due_at = gives_up_at WHERE id = note.id AND state = 'resting';
    IF note.fault <> 'message' THEN
      PERFORM begin_rest(agent, note.fault, note.reason, note.detail, note."retryAfterSeconds");
    END IF;
  END LOOP;
END $$;
