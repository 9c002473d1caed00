-- An agent's `remote` was saved: its card is to be read, and what waits for an earlier address is to be taken back.
CREATE FUNCTION note_remote() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO remote_agents (agent_id) VALUES (NEW.id) ON CONFLICT (agent_id) DO UPDATE SET card_due_at = now();
  UPDATE remote_tasks SET look_at = now(), band = 0
  WHERE agent_id = NEW.id AND look_at IS NOT NULL AND url IS DISTINCT FROM NEW.remote->>'url';
  PERFORM signal('remote', 'mail');
  RETURN NULL;
END $$;
