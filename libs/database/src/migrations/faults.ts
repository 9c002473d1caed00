import { sqlMigration } from './sql-migration.js';

export const faults = sqlMigration('Faults1798761600020', [
  `
-- An agent has a row from its first failure on. It is failing while that is later than its last success.
CREATE TABLE agent_health (
  agent_id uuid PRIMARY KEY REFERENCES agents ON DELETE CASCADE,
  fault text NOT NULL,
  reason text NOT NULL,
  detail text NOT NULL,
  failing_since timestamptz NOT NULL,
  failed_at timestamptz NOT NULL,
  rests integer NOT NULL, -- how often the rest has doubled
  rest_ends_at timestamptz NOT NULL,
  succeeded_at timestamptz NOT NULL DEFAULT '-infinity', -- the first success after its last failure
  retried_at timestamptz NOT NULL DEFAULT '-infinity' -- by a person or a new listener
);

ALTER TABLE inbox_items ADD fault text, ADD fault_detail text, ADD failed_at timestamptz,
  ADD gives_up_at timestamptz(3), -- on the agent's clock
  DROP CONSTRAINT inbox_items_state,
  ADD CONSTRAINT inbox_items_state
    CHECK (state IN ('queued', 'ready', 'leased', 'delayed', 'resting', 'held', 'done', 'dead'));
DROP INDEX inbox_items_due;
CREATE INDEX inbox_items_due ON inbox_items (due_at) WHERE state IN ('leased', 'delayed', 'resting');
CREATE INDEX inbox_items_failed ON inbox_items (agent_id, state, fault, failed_at) WHERE failed_at IS NOT NULL;

ALTER TABLE tasks ADD resent_as uuid;
ALTER TABLE agents ADD gone_webhook json;
`,
]);
