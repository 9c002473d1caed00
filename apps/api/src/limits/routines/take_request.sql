-- Counts one request against a limit for any 60 seconds. Returns null, or else the seconds until there is room.
CREATE FUNCTION take_request(subject uuid, per_minute integer) RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
  wait integer;
BEGIN
  PERFORM pg_advisory_xact_lock(hashtextextended(subject::text, 0));
  wait := limit_wait(subject, 'requests', per_minute, clock_timestamp(), interval '1 minute');
  IF wait IS NULL THEN
    PERFORM count_admissions(subject, 'requests', 1, clock_timestamp());
  ELSIF NOT refused_within(subject, per_minute, interval '1 minute') THEN
    -- For alerts. One a minute, so that a flood writes no more.
    PERFORM count_admissions(subject, 'refused at ' || per_minute, 1, clock_timestamp());
  END IF;
  RETURN wait;
END $$;
