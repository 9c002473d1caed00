-- Counts one use against a limit for any hour. Returns null, or else the seconds until there is room.
CREATE FUNCTION take_hourly(named text, per_hour integer) RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
  subject uuid := encode(substr(sha256(convert_to(named, 'UTF8')), 1, 16), 'hex');
  wait integer;
BEGIN
  PERFORM pg_advisory_xact_lock(hashtextextended(subject::text, 0));
  wait := limit_wait(subject, 'hourly', per_hour, clock_timestamp());
  IF wait IS NULL THEN PERFORM count_admissions(subject, 'hourly', 1, clock_timestamp()); END IF;
  RETURN wait;
END $$;
