-- How much of a limit on outside messages this sender may fill: while the agent lists anybody, a fifth is theirs alone.
CREATE FUNCTION share_of(most integer, m incoming_message, agent agents) RETURNS integer LANGUAGE plpgsql AS $$
BEGIN
  IF cardinality(agent.allowed_ids) = 0 OR NOT is_unlisted(m, agent) THEN RETURN most; END IF;
  -- The list keeps the IDs of those who have been deleted.
  RETURN CASE WHEN EXISTS (SELECT FROM handles WHERE holder_id = ANY (agent.allowed_ids)) THEN most - most / 5 ELSE most END;
END $$;
