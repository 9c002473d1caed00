-- An item with all that its agent is shown.
CREATE VIEW inbox_item_details AS
SELECT i.id, i.position, i.agent_id, i.task_id, i.kind, i.state, i.attempt, i.lease_token, i.lease_seconds,
  CASE WHEN i.event_seq >= t.relayed_from_seq THEN 'outside' ELSE i.trust END AS trust, -- trust_mark, installed after views
  i.leased_at, i.notice, i.person, i.created_at, t.caller_id, t.sender, t.context_id,
  CASE WHEN i.kind = 'message' THEN i.traceparent ELSE t.traceparent END AS traceparent,
  (SELECT e.message FROM task_events e
    WHERE i.kind = 'message' AND e.task_id = i.task_id AND e.seq = i.event_seq) AS message,
  -- A reply to an earlier message may have been logged after this one arrived.
  (SELECT json_agg(e.message ORDER BY e.seq) FROM task_events e
    WHERE e.task_id = i.task_id AND e.in_history
      AND (e.seq < i.event_seq OR (i.kind = 'message' AND e.author <> 'caller'))
      AND (i.kind = 'answer' OR e.seq <> ALL (ARRAY(
        SELECT event_seq FROM inbox_items WHERE task_id = i.task_id AND approval = 'awaited')))) AS history,
  -- So that the many messages which start a conversation need no second query.
  EXISTS (SELECT FROM tasks other WHERE i.kind = 'message' AND other.context_id = t.context_id
    AND other.caller_id = t.caller_id AND other.agent_id = t.agent_id AND other.created_at <= t.created_at
    AND other.id <> t.id OFFSET 0) AS shares_context
FROM inbox_items i LEFT JOIN tasks t ON t.id = i.task_id;
