-- The mark on a task's event, or without one on its latest. `trust` alone says who the caller is.
CREATE FUNCTION trust_mark(trust text, relayed_from_seq integer, seq integer DEFAULT 2147483647) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
  -- History that a task was sent again with is numbered below 1.
  SELECT CASE WHEN greatest(seq, 1) >= relayed_from_seq THEN 'outside' ELSE trust END
$$;
