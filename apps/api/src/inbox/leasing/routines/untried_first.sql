-- Locks the next items after a failure: the team's untried ones, then others' untried ones, then those that have failed.
-- So messages that break the agent cannot keep a good one waiting.
CREATE FUNCTION untried_first(leaser uuid, kinds text[], max_items integer) RETURNS uuid[] LANGUAGE plpgsql AS $$
DECLARE
  chosen uuid[] := '{}';
BEGIN
  FOR turn IN 1..3 LOOP
    chosen := chosen || ARRAY(SELECT id FROM inbox_items WHERE agent_id = leaser AND state = 'ready' AND kind = ANY (kinds)
      AND CASE WHEN failed_at IS NOT NULL THEN 3 WHEN trust = 'team' THEN 1 ELSE 2 END = turn
      ORDER BY position LIMIT max_items - cardinality(chosen) FOR NO KEY UPDATE SKIP LOCKED);
  END LOOP;
  RETURN chosen;
END $$;
