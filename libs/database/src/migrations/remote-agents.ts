import { sqlMigration } from './sql-migration.js';

export const remoteAgents = sqlMigration('RemoteAgents1798761607101', [
  `
ALTER TABLE agents ADD remote json,
  ADD card_profile json; -- what its description and skills were last set to from a card
CREATE INDEX agents_remote ON agents (id) WHERE remote IS NOT NULL;

-- An agent has a row from when it first becomes remote.
CREATE TABLE remote_agents (
  agent_id uuid PRIMARY KEY REFERENCES agents ON DELETE CASCADE,
  card_read_at timestamptz NOT NULL DEFAULT '-infinity',
  card_failures integer NOT NULL DEFAULT 0, -- in a row
  card_due_at timestamptz NOT NULL DEFAULT now()
);

-- A task has a row once anything of it may have gone to another server.
CREATE TABLE remote_tasks (
  task_id uuid PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
  agent_id uuid NOT NULL,
  url text NOT NULL, -- of the agent that the link is to
  link json,
  push_id uuid NOT NULL UNIQUE DEFAULT gen_random_uuid(),
  pushed_at timestamptz,
  -- While the other server works: the lease that waits for it, since when, and when to look next.
  item_id uuid,
  lease_token uuid,
  quiet_since timestamptz,
  look_at timestamptz,
  urgent boolean NOT NULL DEFAULT false
);
CREATE INDEX remote_tasks_looks ON remote_tasks (agent_id, urgent, look_at) WHERE look_at IS NOT NULL;

CREATE TABLE remote_contexts (
  agent_id uuid NOT NULL REFERENCES agents ON DELETE CASCADE,
  conversation_key text NOT NULL,
  url text NOT NULL,
  context_id json NOT NULL,
  used_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (agent_id, conversation_key)
);
CREATE INDEX remote_contexts_by_use ON remote_contexts (used_at);
`,
]);
