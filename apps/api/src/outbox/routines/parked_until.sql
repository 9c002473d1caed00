-- The time that a parked delivery has. It waits for the one before it, and meanwhile costs the relay nothing.
CREATE FUNCTION parked_until() RETURNS timestamptz LANGUAGE sql IMMUTABLE AS $$
  SELECT timestamptz '9999-01-01Z'
$$;
