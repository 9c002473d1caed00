import { sqlMigration } from './sql-migration.js';

export const callers = sqlMigration('Callers1798761600010', [
  `
-- Null lets each call decide. 0 was the default, which nobody had to choose.
ALTER TABLE agents ALTER answer_wait_seconds DROP NOT NULL, ALTER answer_wait_seconds DROP DEFAULT;
UPDATE agents SET answer_wait_seconds = NULL WHERE answer_wait_seconds = 0;
ALTER TABLE agents ADD allowed_origins text[] NOT NULL DEFAULT '{}',
  ADD changed_at timestamptz(3) NOT NULL DEFAULT now();

-- No foreign key: a deleted agent's last push must still find the link that asked for it.
ALTER TABLE tokens ADD link_agent_id uuid;
CREATE INDEX tokens_links ON tokens (link_agent_id, id) WHERE link_agent_id IS NOT NULL;

ALTER TABLE push_configs ADD a2a_version text NOT NULL DEFAULT '1.0';

CREATE INDEX tasks_by_context ON tasks (context_id, caller_id, agent_id, created_at) WHERE caller_id IS NOT NULL;

-- The last event that a calling agent has read at the address, and the answers in its inbox that this covers.
ALTER TABLE tasks ADD caller_read_seq integer NOT NULL DEFAULT 0;
ALTER TABLE inbox_items ADD already_read boolean NOT NULL DEFAULT false;
CREATE INDEX inbox_items_backlog ON inbox_items (agent_id, state, position)
  WHERE NOT already_read AND state NOT IN ('done', 'dead');
`,
]);
