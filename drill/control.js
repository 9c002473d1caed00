/**
 * Breaks the server from inside its database. Of the answers for a calling agent, some vanish and some go twice. Some
 * files get other bytes.
 */
export const SABOTAGE = `
CREATE SEQUENCE sabotage;
CREATE FUNCTION sabotage() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  CASE nextval('sabotage') % 10
    WHEN 0 THEN RETURN NULL;
    WHEN 5 THEN
      INSERT INTO deliveries (workspace_id, agent_id, task_id, kind, order_key, payload)
      VALUES (NEW.workspace_id, NEW.agent_id, NEW.task_id, NEW.kind, NEW.order_key, NEW.payload);
    ELSE
  END CASE;
  RETURN NEW;
END $$;
CREATE TRIGGER sabotage BEFORE INSERT ON deliveries FOR EACH ROW WHEN (NEW.kind = 'answer') EXECUTE FUNCTION sabotage();

CREATE SEQUENCE garble;
CREATE FUNCTION garble() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF nextval('garble') % 3 = 0 THEN NEW.bytes := set_byte(NEW.bytes, 0, get_byte(NEW.bytes, 0) # 1); END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER garble BEFORE INSERT ON file_chunks FOR EACH ROW EXECUTE FUNCTION garble();
`;

/** The checker proves nothing unless it then finds these rules broken. */
export const MUST_BREAK = ['nothing stuck', 'no answer twice in an inbox', 'no file changed'];
