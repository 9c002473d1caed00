-- A message as accept_messages takes it. IncomingRow and Depth describe the fields; n is its place in the group.
CREATE TYPE incoming_message AS (
  n integer, depth text, agent_id uuid, task_id uuid, is_new boolean, context_id text, item_id uuid,
  caller_id uuid, sender text, trust text, limit_key text, repeat_key uuid, message text, bytes integer,
  referenced uuid[], least_hop integer, max_hops integer, relayed boolean, push jsonb, files uuid[],
  traceparent text,
  hop integer, parent uuid -- from place_in_chain
);
