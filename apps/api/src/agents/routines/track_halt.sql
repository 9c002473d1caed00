-- Stops an agent's clock when it or its workspace is paused, and starts it again.
CREATE FUNCTION track_halt() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NEW.paused OR (SELECT paused FROM workspaces WHERE id = NEW.workspace_id) THEN
    NEW.halted_at := coalesce(NEW.halted_at, clock_timestamp());
  ELSIF NEW.halted_at IS NOT NULL THEN
    -- In seconds: an interval of days would stretch across a change of daylight saving time.
    NEW.halted_for := NEW.halted_for + make_interval(secs => extract(epoch FROM clock_timestamp() - NEW.halted_at));
    NEW.halted_at := NULL;
  END IF;
  RETURN NEW;
END $$;
