-- Whether the message came to the address from a sender whom the agent does not list.
CREATE FUNCTION is_unlisted(m incoming_message, agent agents) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  RETURN m.limit_key IS NOT NULL AND (m.caller_id IS NULL OR (m.caller_id <> ALL (agent.allowed_ids)
    -- A JWT's subject is listed through its guest.
    AND ((m.sender::json ->> 'guestId')::uuid = ANY (agent.allowed_ids)) IS NOT TRUE));
END $$;
