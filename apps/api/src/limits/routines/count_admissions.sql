-- Counts messages against a limit. The caller holds the lock that guards the scope.
CREATE FUNCTION count_admissions(agent uuid, limit_scope text, admitted integer, at timestamptz) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO admissions VALUES (agent, limit_scope, next_admission(agent, limit_scope), admitted, at);
END $$;
