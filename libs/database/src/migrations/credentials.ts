import { sqlMigration } from './sql-migration.js';

const columns = `
-- created_by is an actor, as in the audit log. It is null where that is not known.
ALTER TABLE tokens ADD created_by json, ADD expires_at timestamptz(3);
CREATE INDEX tokens_workspace ON tokens (workspace_id, id);
CREATE INDEX tokens_expiring ON tokens (expires_at) WHERE expires_at IS NOT NULL;

ALTER TABLE api_keys ADD created_by json, ADD expires_at timestamptz(3),
  ADD replaced_hashes jsonb NOT NULL DEFAULT '{}'; -- each with the time at which it stops working
CREATE INDEX api_keys_replaced ON api_keys USING gin (replaced_hashes);

ALTER TABLE password_links ADD created_by uuid REFERENCES members ON DELETE CASCADE; -- null for the administrator
CREATE INDEX sessions_expiring ON sessions (expires_at);

ALTER TABLE push_configs ALTER token_id DROP NOT NULL, ADD session_id uuid REFERENCES sessions ON DELETE CASCADE;
CREATE INDEX push_configs_by_session ON push_configs (session_id) WHERE session_id IS NOT NULL;
`;

/** A row and its audit entry got the time of one transaction. Two people in the same millisecond leave it open. */
const makersOf = (table: string, action: string) => `
UPDATE ${table} made SET created_by = entry.actor::json FROM (
  SELECT workspace_id, created_at, min(actor::text) AS actor FROM audit_entries WHERE action = '${action}'
  GROUP BY workspace_id, created_at HAVING count(DISTINCT actor::text) = 1) entry
WHERE entry.workspace_id = made.workspace_id AND entry.created_at = made.created_at;
`;

/** Only those that the command line made for itself. Any other may be in rightful use, and is listed as orphaned. */
const formerOperatorsListeners = `
DELETE FROM tokens t WHERE holder_kind = 'agent' AND name LIKE 'cli on %' AND created_by ->> 'kind' = 'member'
  AND NOT EXISTS (SELECT FROM members WHERE id = (t.created_by ->> 'id')::uuid AND role <> 'member');
`;

/** A member has one link at a time, so the latest entry is that link's. */
const WITH_LINK_ORIGINS = `WITH link_origins AS (
SELECT DISTINCT ON (m.id) m.id AS member_id, (e.actor ->> 'id')::uuid AS maker_id,
  m.password_hash IS NULL AND e.id < (
    SELECT min(id) FROM audit_entries WHERE workspace_id = m.workspace_id AND action = 'token.create'
      AND target = m.email AND created_at >= m.created_at) AS overtaken
FROM password_links l JOIN members m ON m.id = l.member_id
JOIN audit_entries e ON e.workspace_id = m.workspace_id AND e.target = m.email
  AND e.action IN ('member.invite', 'member.link')
ORDER BY m.id, e.id DESC)`;

const invitations = `
${WITH_LINK_ORIGINS}
DELETE FROM password_links l USING link_origins o WHERE o.member_id = l.member_id AND (o.overtaken
  OR (o.maker_id IS NOT NULL AND NOT EXISTS (SELECT FROM members WHERE id = o.maker_id AND role = 'owner')));

${WITH_LINK_ORIGINS}
UPDATE password_links l SET created_by = o.maker_id FROM link_origins o WHERE o.member_id = l.member_id;
`;

/** The log has a key's name and not its ID, so `names` follows each key back through its renamings. */
const WITH_KEY_CHANGES = `WITH RECURSIVE updates AS MATERIALIZED (
  SELECT id, workspace_id, target, created_at, changes::jsonb FROM audit_entries WHERE action = 'key.update'
), names (key_id, workspace_id, name, last_entry) AS (
  SELECT id, workspace_id, name, (SELECT max(id) + 1 FROM updates) FROM api_keys
  UNION
  SELECT n.key_id, n.workspace_id, u.target, u.id FROM names n
  JOIN updates u ON u.workspace_id = n.workspace_id AND u.changes #>> '{name,to}' = n.name AND u.id < n.last_entry
), key_changes AS MATERIALIZED (
  SELECT n.key_id, u.id, u.created_at, u.changes FROM names n
  JOIN updates u ON u.workspace_id = n.workspace_id AND u.target = n.name AND u.id <= n.last_entry)`;

const keys = `
-- A key loses each agent that was deleted under it, unless an operator has added that handle again since.
${WITH_KEY_CHANGES}, deletions AS MATERIALIZED (
  SELECT id, workspace_id, target, created_at FROM audit_entries WHERE action = 'agent.delete')
UPDATE api_keys k SET agents = ARRAY(
  SELECT handle FROM unnest(k.agents) WITH ORDINALITY listed(handle, place) WHERE NOT EXISTS (
    SELECT FROM deletions gone
    WHERE gone.workspace_id = k.workspace_id AND gone.target = handle AND gone.created_at >= k.created_at
      AND NOT EXISTS (
        SELECT FROM key_changes added WHERE added.key_id = k.id AND added.id > gone.id
          AND added.changes #> '{agents,to}' ? handle AND NOT added.changes #> '{agents,from}' ? handle))
  ORDER BY place);

-- And it forgets what it heard before it was set to remember nothing, or to tell every caller.
${WITH_KEY_CHANGES}, forgotten AS MATERIALIZED (
  SELECT k.id, CASE k.continuity WHEN 'none' THEN 'infinity' ELSE (
    SELECT max(c.created_at) FROM key_changes c WHERE c.key_id = k.id
      AND (c.changes #>> '{continuity,from}' = 'none' OR (k.continuity = 'key' AND c.changes #>> '{continuity,to}' = 'key'))
  ) END AS until
  FROM api_keys k)
DELETE FROM invoke_memory m USING forgotten WHERE forgotten.id = m.key_id AND m.created_at <= forgotten.until;
`;

export const credentials = sqlMigration('Credentials1798761601020', [
  columns,
  makersOf('tokens', 'token.create'),
  makersOf('api_keys', 'key.create'),
  formerOperatorsListeners,
  invitations,
  keys,
]);
