-- Whether `take_request` has noted a refusal at this very rate within the span, which is at most an hour.
CREATE FUNCTION refused_within(subject uuid, per_minute integer, span interval) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  RETURN limit_wait(subject, 'refused at ' || per_minute, 1, clock_timestamp(), span) IS NOT NULL;
END $$;
