CREATE FUNCTION count_outside_waiting(agent uuid) RETURNS integer LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT count(*) FROM inbox_items
    WHERE agent_id = agent AND trust = 'outside' AND kind = 'message' AND state NOT IN (:CLOSED_ITEM_STATES));
END $$;
