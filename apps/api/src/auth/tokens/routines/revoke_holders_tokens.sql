-- Tokens go with their holder. No foreign key can say so, because holders are rows of several tables.
CREATE FUNCTION revoke_holders_tokens() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM tokens WHERE holder_id = OLD.id;
  RETURN OLD;
END $$;
