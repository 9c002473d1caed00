/** What operators see beside the tasks themselves. No message waits for a write here. */
export const operatorTables = `
CREATE TABLE activity_counts (
  agent_id uuid NOT NULL REFERENCES agents ON DELETE CASCADE,
  hour timestamptz NOT NULL,
  metric text NOT NULL,
  band integer NOT NULL, -- of answers: how long they took, on a logarithmic scale
  count integer NOT NULL,
  PRIMARY KEY (agent_id, hour, metric, band)
);

CREATE TABLE refusal_counts (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  agent_id uuid NOT NULL REFERENCES agents ON DELETE CASCADE,
  sender_key text NOT NULL,
  reason text NOT NULL,
  caller_id uuid,
  sender json NOT NULL,
  parent_task_id uuid, -- the last task of the latest chain that was stopped
  count bigint NOT NULL,
  last_at timestamptz(3) NOT NULL,
  UNIQUE (agent_id, sender_key, reason)
);

-- The events of a task that a person wrote in its agent's place.
CREATE TABLE operator_events (
  task_id uuid NOT NULL REFERENCES tasks ON DELETE CASCADE,
  seq integer NOT NULL,
  name text NOT NULL,
  PRIMARY KEY (task_id, seq)
);

CREATE INDEX deliveries_failed ON deliveries (workspace_id, position) WHERE status = 'failed';
`;
