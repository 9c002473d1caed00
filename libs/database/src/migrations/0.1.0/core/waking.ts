/** Everything that tells a sleeping party to look again. Signals are `topic:key` on the channel `restante`. */
export const waking = `
CREATE FUNCTION signal(topic text, key text) RETURNS void LANGUAGE sql AS $$
  SELECT pg_notify('restante', topic || ':' || key)
$$;

-- Called whenever items of an agent become ready to lease.
CREATE FUNCTION wake_agent(agent agents, item_ids uuid[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF agent.halted_at IS NOT NULL OR agent.deleted_at IS NOT NULL THEN RETURN; END IF;
  PERFORM signal('inbox', agent.id::text);
  IF agent.hosted IS NOT NULL THEN PERFORM signal('hosted', ''); END IF;
  IF agent.webhook_url IS NOT NULL THEN
    INSERT INTO deliveries (workspace_id, agent_id, task_id, kind, payload)
    SELECT agent.workspace_id, agent.id, i.task_id, 'webhook', json_build_object('itemId', i.id)
    FROM inbox_items i WHERE i.id = ANY (item_ids) ORDER BY i.position;
  END IF;
END $$;

CREATE FUNCTION wake_for_backlog(agent agents) RETURNS void LANGUAGE sql AS $$
  SELECT wake_agent(agent, ARRAY(
    SELECT id FROM inbox_items WHERE agent_id = agent.id AND state = 'ready' ORDER BY position LIMIT 100))
$$;

-- Called, with the task locked, after events past after_seq were added to a task that already existed.
CREATE FUNCTION announce_task(changed_task uuid, after_seq integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM signal('task', changed_task::text);
  PERFORM queue_pushes(c, after_seq) FROM push_configs c WHERE c.task_id = changed_task;
END $$;

CREATE FUNCTION signal_outbox() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM signal('outbox', '');
  RETURN NULL;
END $$;
CREATE TRIGGER signal_outbox AFTER INSERT ON deliveries FOR EACH ROW EXECUTE FUNCTION signal_outbox();

CREATE FUNCTION signal_access() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM signal('access', OLD.id::text);
  RETURN NULL;
END $$;
CREATE TRIGGER signal_access AFTER UPDATE OR DELETE ON workspaces FOR EACH ROW EXECUTE FUNCTION signal_access();
CREATE TRIGGER signal_access AFTER UPDATE OR DELETE ON members FOR EACH ROW EXECUTE FUNCTION signal_access();
CREATE TRIGGER signal_access AFTER UPDATE OR DELETE ON agents FOR EACH ROW EXECUTE FUNCTION signal_access();
CREATE TRIGGER signal_access AFTER DELETE ON tokens FOR EACH ROW EXECUTE FUNCTION signal_access();
`;
