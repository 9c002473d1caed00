-- Sets one field in the payload of each delivery that waits in a line.
CREATE FUNCTION set_in_line(line text, field text, value jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  pending uuid[] := lock_line(line);
BEGIN
  UPDATE deliveries SET payload = jsonb_set(payload::jsonb, ARRAY[field], value)::json WHERE id = ANY (pending);
END $$;
