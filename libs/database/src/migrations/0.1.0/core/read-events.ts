import { HOT_FUNCTION } from './hot-function.js';

/**
 * Reads on in tasks' logs, for streams. A reader gets events until it has `max_events` or `max_bytes`, and a reader
 * whose task is gone gets no row.
 */
export const readEvents = `
CREATE FUNCTION read_task_events(wanted jsonb, max_events integer, max_bytes integer)
RETURNS TABLE (n integer, batch json) ${HOT_FUNCTION} AS $$
DECLARE
  reader record;
  event record;
  events text[];
  size integer;
BEGIN
  FOR reader IN
    SELECT r.n, r.id, r."afterSeq" AS after_seq, t.last_seq
    FROM jsonb_to_recordset(wanted) AS r(n integer, id uuid, "agentId" uuid, "callerId" uuid, "afterSeq" integer)
    CROSS JOIN LATERAL (SELECT * FROM tasks WHERE id = r.id OFFSET 0) t
    WHERE t.agent_id = r."agentId" AND (t.caller_id IS NULL OR t.caller_id = r."callerId")
  LOOP
    events := '{}';
    size := 0;
    FOR event IN
      SELECT seq, author, state, message, in_history AS "inHistory", artifacts, created_at AS at FROM task_events
      WHERE task_id = reader.id AND seq > reader.after_seq ORDER BY seq LIMIT max_events
    LOOP
      events := events || to_json(event)::text;
      size := size + octet_length(events[cardinality(events)]);
      EXIT WHEN size >= max_bytes;
    END LOOP;
    n := reader.n;
    batch := json_build_object('lastSeq', reader.last_seq, 'events', events::json[]);
    RETURN NEXT;
  END LOOP;
END $$;
`;
