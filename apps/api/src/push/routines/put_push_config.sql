-- Adds or replaces a config, and returns whether it is new. Pushes that still wait follow a replacement.
-- The task is locked, so each change of it is either before the config or after it.
CREATE FUNCTION put_push_config(of_task uuid, given jsonb) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  config push_configs := jsonb_populate_record(NULL::push_configs, given);
  replaced integer;
BEGIN
  config.task_id := of_task;
  PERFORM FROM tokens WHERE id = config.token_id FOR KEY SHARE;
  IF NOT FOUND THEN
    SELECT id INTO config.session_id FROM sessions WHERE id = config.token_id FOR KEY SHARE;
    SELECT id INTO config.identity_id FROM guest_identities WHERE id = config.token_id FOR KEY SHARE;
    -- Then the credential has just ended, and would have taken the config with it.
    IF config.session_id IS NULL AND config.identity_id IS NULL THEN RETURN false; END IF;
    config.token_id := NULL;
  END IF;
  DELETE FROM push_configs WHERE task_id = of_task AND id = config.id;
  GET DIAGNOSTICS replaced = ROW_COUNT;
  INSERT INTO push_configs SELECT config.*;
  PERFORM set_in_line(push_order_key(of_task, config.id), 'config', to_jsonb(config));
  RETURN replaced = 0;
END $$;
