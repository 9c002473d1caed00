-- Whether the message came to the address from a sender whom the agent does not list.
CREATE FUNCTION is_unlisted(m incoming_message, agent agents) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  IF m.limit_key IS NULL OR m.caller_id = ANY (agent.allowed_ids) THEN RETURN false; END IF;
  -- A JWT's subject is listed through its guest. Other senders' JSON is not worth parsing.
  RETURN strpos(m.sender, '"guestId"') = 0 OR (m.sender::json ->> 'guestId')::uuid <> ALL (agent.allowed_ids);
END $$;
