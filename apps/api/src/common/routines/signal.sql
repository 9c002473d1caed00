-- Tells whoever sleeps on `topic:key` to look again, once the transaction commits.
CREATE FUNCTION signal(topic text, key text) RETURNS void LANGUAGE sql AS $$
  SELECT pg_notify('restante', topic || ':' || key)
$$;
