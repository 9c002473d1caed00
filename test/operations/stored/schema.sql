-- What the migrations make. To be read, not run; `npm run schema` writes it.

CREATE TABLE accounts (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  email text NOT NULL,
  password_hash text,
  issuer text,
  subject text,
  may_create_workspaces boolean NOT NULL DEFAULT false,
  made_at_setup boolean NOT NULL DEFAULT false,
  created_at timestamp(3) with time zone NOT NULL DEFAULT now(),
  email_unverified boolean NOT NULL DEFAULT false
);

ALTER TABLE accounts ADD CHECK (((num_nonnulls(password_hash, subject) = 1) AND ((issuer IS NULL) = (subject IS NULL))));

ALTER TABLE accounts ADD PRIMARY KEY (id);

ALTER TABLE accounts ADD UNIQUE (issuer, subject);

CREATE INDEX accounts_email ON public.accounts USING btree (email, created_at);

CREATE TABLE activity_counts (
  agent_id uuid NOT NULL,
  hour timestamp with time zone NOT NULL,
  metric text NOT NULL,
  band integer NOT NULL,
  count integer NOT NULL,
  workspace_id uuid NOT NULL
);

ALTER TABLE activity_counts ADD FOREIGN KEY (workspace_id) REFERENCES workspaces(id) ON DELETE CASCADE;

ALTER TABLE activity_counts ADD PRIMARY KEY (agent_id, hour, metric, band);

CREATE INDEX activity_counts_by_workspace ON public.activity_counts USING btree (workspace_id, hour);

CREATE TABLE admissions (
  agent_id uuid NOT NULL,
  scope text NOT NULL,
  ordinal bigint NOT NULL,
  count integer NOT NULL,
  created_at timestamp with time zone NOT NULL
);

ALTER TABLE admissions ADD PRIMARY KEY (agent_id, scope, ordinal);

CREATE TABLE agent_health (
  agent_id uuid NOT NULL,
  fault text NOT NULL,
  reason text NOT NULL,
  detail text NOT NULL,
  failing_since timestamp with time zone NOT NULL,
  failed_at timestamp with time zone NOT NULL,
  rests integer NOT NULL,
  rest_ends_at timestamp with time zone NOT NULL,
  succeeded_at timestamp with time zone NOT NULL DEFAULT '-infinity'::timestamp with time zone,
  retried_at timestamp with time zone NOT NULL DEFAULT '-infinity'::timestamp with time zone
);

ALTER TABLE agent_health ADD FOREIGN KEY (agent_id) REFERENCES agents(id) ON DELETE CASCADE;

ALTER TABLE agent_health ADD PRIMARY KEY (agent_id);

CREATE TABLE agent_presence (
  agent_id uuid NOT NULL,
  seen_at timestamp(3) with time zone NOT NULL
);

ALTER TABLE agent_presence ADD PRIMARY KEY (agent_id);

CREATE TABLE agents (
  id uuid NOT NULL,
  workspace_id uuid NOT NULL,
  handle text NOT NULL,
  name text NOT NULL,
  description text NOT NULL,
  skills json NOT NULL,
  who_can_write text NOT NULL DEFAULT 'team'::text,
  allowed_ids uuid[] NOT NULL DEFAULT '{}'::uuid[],
  hourly_limit integer DEFAULT 100,
  sender_hourly_limit integer,
  team_hourly_limit integer,
  paused boolean NOT NULL DEFAULT false,
  halted_at timestamp(3) with time zone,
  halted_for interval NOT NULL DEFAULT '00:00:00'::interval,
  answer_wait_seconds integer,
  lease_seconds integer NOT NULL DEFAULT 300,
  max_attempts integer NOT NULL DEFAULT 5,
  task_ttl_seconds integer,
  webhook_url text,
  sealed_webhook_secret text,
  streaming boolean NOT NULL DEFAULT true,
  push_notifications boolean NOT NULL DEFAULT true,
  invocable boolean NOT NULL DEFAULT false,
  hosted json,
  created_at timestamp(3) with time zone NOT NULL DEFAULT now(),
  deleted_at timestamp(3) with time zone,
  allowed_origins text[] NOT NULL DEFAULT '{}'::text[],
  changed_at timestamp(3) with time zone NOT NULL DEFAULT now(),
  gone_webhook json,
  trusted_relay boolean NOT NULL DEFAULT false,
  approve_messages text NOT NULL DEFAULT 'none'::text,
  approve_answers text NOT NULL DEFAULT 'none'::text,
  blocked_senders json NOT NULL DEFAULT '[]'::json,
  accepted_file_types text[] NOT NULL DEFAULT '{}'::text[],
  max_file_bytes integer NOT NULL DEFAULT 26214400,
  discoverable boolean NOT NULL DEFAULT false,
  remote json,
  card_profile json
);

ALTER TABLE agents ADD CHECK ((who_can_write = ANY (ARRAY['team'::text, 'listed'::text, 'anyone'::text])));

ALTER TABLE agents ADD FOREIGN KEY (workspace_id) REFERENCES workspaces(id);

ALTER TABLE agents ADD PRIMARY KEY (id);

CREATE INDEX agents_allowed ON public.agents USING gin (allowed_ids) WITH (fastupdate=off);

CREATE INDEX agents_discoverable ON public.agents USING btree (handle) WHERE (discoverable AND (deleted_at IS NULL));

CREATE INDEX agents_hosted ON public.agents USING btree (id) WHERE (hosted IS NOT NULL);

CREATE INDEX agents_remote ON public.agents USING btree (id) WHERE (remote IS NOT NULL);

CREATE INDEX agents_workspace ON public.agents USING btree (workspace_id, handle);

CREATE UNIQUE INDEX agents_handle ON public.agents USING btree (handle) WHERE (deleted_at IS NULL);

CREATE TABLE alert_channels (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  workspace_id uuid NOT NULL,
  kind text NOT NULL,
  target text NOT NULL,
  sealed_secret text,
  patience_seconds integer NOT NULL,
  memory json NOT NULL DEFAULT '{"sentAt":[],"notes":{}}'::json,
  version integer NOT NULL DEFAULT 0,
  last_delivery_id uuid,
  delivered_at timestamp(3) with time zone,
  problem text,
  failing_since timestamp(3) with time zone,
  created_at timestamp(3) with time zone NOT NULL DEFAULT now()
);

ALTER TABLE alert_channels ADD FOREIGN KEY (workspace_id) REFERENCES workspaces(id) ON DELETE CASCADE;

ALTER TABLE alert_channels ADD PRIMARY KEY (id);

CREATE INDEX alert_channels_workspace ON public.alert_channels USING btree (workspace_id);

CREATE TABLE api_key_usage (
  key_id uuid NOT NULL,
  day date NOT NULL,
  invokes integer NOT NULL DEFAULT 0,
  input_tokens bigint NOT NULL DEFAULT 0,
  output_tokens bigint NOT NULL DEFAULT 0,
  last_used_at timestamp(3) with time zone NOT NULL DEFAULT now()
);

ALTER TABLE api_key_usage ADD FOREIGN KEY (key_id) REFERENCES api_keys(id) ON DELETE CASCADE;

ALTER TABLE api_key_usage ADD PRIMARY KEY (key_id, day);

CREATE TABLE api_keys (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  workspace_id uuid NOT NULL,
  name text NOT NULL,
  hash text NOT NULL,
  tier integer NOT NULL DEFAULT 1,
  scopes text[] NOT NULL DEFAULT '{}'::text[],
  agents text[] NOT NULL DEFAULT '{}'::text[],
  rate_per_minute integer NOT NULL DEFAULT 60,
  daily_budget integer NOT NULL DEFAULT 100,
  continuity text NOT NULL DEFAULT 'none'::text,
  memory_epoch integer NOT NULL DEFAULT 0,
  created_at timestamp(3) with time zone NOT NULL DEFAULT now(),
  revoked_at timestamp(3) with time zone,
  created_by json,
  expires_at timestamp(3) with time zone,
  replaced_hashes jsonb NOT NULL DEFAULT '{}'::jsonb
);

ALTER TABLE api_keys ADD CHECK ((continuity = ANY (ARRAY['none'::text, 'context'::text, 'key'::text])));

ALTER TABLE api_keys ADD FOREIGN KEY (workspace_id) REFERENCES workspaces(id) ON DELETE CASCADE;

ALTER TABLE api_keys ADD PRIMARY KEY (id);

ALTER TABLE api_keys ADD UNIQUE (hash);

CREATE INDEX api_keys_replaced ON public.api_keys USING gin (replaced_hashes);

CREATE INDEX api_keys_workspace ON public.api_keys USING btree (workspace_id, created_at, id);

CREATE TABLE audit_entries (
  id bigint NOT NULL GENERATED BY DEFAULT AS IDENTITY,
  workspace_id uuid NOT NULL,
  actor json NOT NULL,
  action text NOT NULL,
  target text NOT NULL,
  changes json NOT NULL,
  created_at timestamp(3) with time zone NOT NULL DEFAULT now()
);

ALTER TABLE audit_entries ADD FOREIGN KEY (workspace_id) REFERENCES workspaces(id) ON DELETE CASCADE;

ALTER TABLE audit_entries ADD PRIMARY KEY (id);

CREATE INDEX audit_entries_workspace ON public.audit_entries USING btree (workspace_id, id);

CREATE TABLE blocked_messages (
  id bigint NOT NULL GENERATED BY DEFAULT AS IDENTITY,
  workspace_id uuid NOT NULL,
  agent_id uuid,
  direction text NOT NULL,
  rule text NOT NULL,
  matched text NOT NULL,
  sender json NOT NULL,
  recipient json NOT NULL,
  content json NOT NULL,
  created_at timestamp(3) with time zone NOT NULL DEFAULT now()
);

ALTER TABLE blocked_messages ADD FOREIGN KEY (agent_id) REFERENCES agents(id) ON DELETE CASCADE;

ALTER TABLE blocked_messages ADD FOREIGN KEY (workspace_id) REFERENCES workspaces(id) ON DELETE CASCADE;

ALTER TABLE blocked_messages ADD PRIMARY KEY (id);

CREATE INDEX blocked_messages_by_age ON public.blocked_messages USING btree (created_at);

CREATE INDEX blocked_messages_by_agent ON public.blocked_messages USING btree (agent_id);

CREATE INDEX blocked_messages_by_workspace ON public.blocked_messages USING btree (workspace_id, id);

CREATE TABLE clearings (
  agent_id uuid NOT NULL,
  sender_id text NOT NULL,
  cause text NOT NULL,
  created_at timestamp(3) with time zone NOT NULL DEFAULT now()
);

ALTER TABLE clearings ADD FOREIGN KEY (agent_id) REFERENCES agents(id) ON DELETE CASCADE;

ALTER TABLE clearings ADD PRIMARY KEY (agent_id, sender_id);

CREATE TABLE deliveries (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  "position" bigint NOT NULL GENERATED BY DEFAULT AS IDENTITY,
  workspace_id uuid,
  agent_id uuid,
  task_id uuid,
  kind text NOT NULL,
  order_key text,
  payload json NOT NULL,
  status text NOT NULL DEFAULT 'pending'::text,
  attempts integer NOT NULL DEFAULT 0,
  next_attempt_at timestamp(3) with time zone DEFAULT now(),
  enqueue_at timestamp with time zone NOT NULL DEFAULT now(),
  created_at timestamp(3) with time zone NOT NULL DEFAULT now(),
  finished_at timestamp(3) with time zone
);

ALTER TABLE deliveries ADD PRIMARY KEY (id);

CREATE INDEX deliveries_by_agent ON public.deliveries USING btree (agent_id, kind, "position");

CREATE INDEX deliveries_by_workspace ON public.deliveries USING btree (workspace_id, "position");

CREATE INDEX deliveries_failed ON public.deliveries USING btree (workspace_id, "position") WHERE (status = 'failed'::text);

CREATE INDEX deliveries_finished ON public.deliveries USING btree (finished_at) WHERE (finished_at IS NOT NULL);

CREATE INDEX deliveries_hosted ON public.deliveries USING btree (agent_id) WHERE ((status = 'pending'::text) AND (kind = 'hosted'::text));

CREATE INDEX deliveries_in_order ON public.deliveries USING btree (order_key, "position") WHERE ((status = 'pending'::text) AND (order_key IS NOT NULL));

CREATE INDEX deliveries_to_enqueue ON public.deliveries USING btree (enqueue_at) WHERE (status = 'pending'::text);

CREATE TABLE delivery_attempts (
  delivery_id uuid NOT NULL,
  number integer NOT NULL,
  result text NOT NULL,
  http_status integer,
  detail text,
  duration_ms integer NOT NULL,
  created_at timestamp(3) with time zone NOT NULL DEFAULT now()
);

ALTER TABLE delivery_attempts ADD FOREIGN KEY (delivery_id) REFERENCES deliveries(id) ON DELETE CASCADE;

ALTER TABLE delivery_attempts ADD PRIMARY KEY (delivery_id, number);

CREATE TABLE file_chunks (
  file_id uuid NOT NULL,
  n integer NOT NULL,
  bytes bytea NOT NULL
);

ALTER TABLE file_chunks ADD FOREIGN KEY (file_id) REFERENCES files(id) ON DELETE CASCADE;

ALTER TABLE file_chunks ADD PRIMARY KEY (file_id, n);

CREATE TABLE file_usage (
  workspace_id uuid NOT NULL,
  bytes bigint NOT NULL,
  anonymous_bytes bigint NOT NULL
);

ALTER TABLE file_usage ADD FOREIGN KEY (workspace_id) REFERENCES workspaces(id) ON DELETE CASCADE;

ALTER TABLE file_usage ADD PRIMARY KEY (workspace_id);

CREATE TABLE files (
  id uuid NOT NULL,
  workspace_id uuid NOT NULL,
  agent_id uuid NOT NULL,
  uploader text NOT NULL,
  for_anonymous boolean NOT NULL,
  filename text NOT NULL,
  media_type text NOT NULL,
  bytes integer NOT NULL,
  sha256 text,
  erase_at timestamp with time zone
);

ALTER TABLE files ADD PRIMARY KEY (id);

CREATE INDEX files_by_agent ON public.files USING btree (agent_id, erase_at);

CREATE INDEX files_to_erase ON public.files USING btree (erase_at) WHERE (erase_at IS NOT NULL);

CREATE TABLE guest_identities (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  guest_id uuid NOT NULL,
  key uuid NOT NULL,
  issuer text NOT NULL,
  subject text NOT NULL,
  audience text
);

ALTER TABLE guest_identities ADD FOREIGN KEY (guest_id) REFERENCES guests(id) ON DELETE CASCADE;

ALTER TABLE guest_identities ADD PRIMARY KEY (id);

ALTER TABLE guest_identities ADD UNIQUE (guest_id);

ALTER TABLE guest_identities ADD UNIQUE (key);

CREATE TABLE guests (
  id uuid NOT NULL,
  workspace_id uuid NOT NULL,
  handle text NOT NULL,
  created_at timestamp(3) with time zone NOT NULL DEFAULT now()
);

ALTER TABLE guests ADD FOREIGN KEY (workspace_id) REFERENCES workspaces(id) ON DELETE CASCADE;

ALTER TABLE guests ADD PRIMARY KEY (id);

ALTER TABLE guests ADD UNIQUE (handle);

CREATE INDEX guests_workspace ON public.guests USING btree (workspace_id, handle);

CREATE TABLE handles (
  handle text NOT NULL,
  workspace_id uuid NOT NULL,
  holder_id uuid
);

ALTER TABLE handles ADD PRIMARY KEY (handle);

ALTER TABLE handles ADD UNIQUE (holder_id);

CREATE TABLE inbox_items (
  id uuid NOT NULL,
  "position" bigint NOT NULL GENERATED BY DEFAULT AS IDENTITY,
  agent_id uuid NOT NULL,
  task_id uuid NOT NULL,
  event_seq integer NOT NULL,
  kind text NOT NULL,
  trust text NOT NULL,
  notice json,
  state text NOT NULL,
  attempt integer NOT NULL DEFAULT 0,
  lease_token uuid,
  lease_seconds integer,
  leased_at timestamp(3) with time zone,
  due_at timestamp(3) with time zone,
  outcome text,
  created_at timestamp(3) with time zone NOT NULL,
  already_read boolean NOT NULL DEFAULT false,
  fault text,
  fault_detail text,
  failed_at timestamp with time zone,
  gives_up_at timestamp(3) with time zone,
  held_for text,
  held_since timestamp(3) with time zone,
  held_seq integer,
  approval text,
  person json,
  dead_since timestamp(3) with time zone,
  traceparent text
) WITH (autovacuum_vacuum_scale_factor=0, autovacuum_vacuum_threshold=20000);

ALTER TABLE inbox_items ADD CHECK ((state = ANY (ARRAY['queued'::text, 'ready'::text, 'leased'::text, 'delayed'::text, 'resting'::text, 'held'::text, 'done'::text, 'dead'::text])));

ALTER TABLE inbox_items ADD PRIMARY KEY (id);

CREATE INDEX inbox_items_backlog ON public.inbox_items USING btree (agent_id, state, "position") WHERE ((NOT already_read) AND (state <> ALL (ARRAY['done'::text, 'dead'::text])));

CREATE INDEX inbox_items_by_state ON public.inbox_items USING btree (agent_id, state, "position");

CREATE INDEX inbox_items_by_task ON public.inbox_items USING btree (task_id);

CREATE INDEX inbox_items_dead ON public.inbox_items USING btree (agent_id, dead_since, id) WHERE (state = 'dead'::text);

CREATE INDEX inbox_items_due ON public.inbox_items USING btree (due_at) WHERE (state = ANY (ARRAY['leased'::text, 'delayed'::text, 'resting'::text]));

CREATE INDEX inbox_items_failed ON public.inbox_items USING btree (agent_id, state, fault, failed_at) WHERE (failed_at IS NOT NULL);

CREATE INDEX inbox_items_held ON public.inbox_items USING btree (agent_id, held_since) WHERE (state = 'held'::text);

CREATE INDEX inbox_items_open_outside ON public.inbox_items USING btree (agent_id) WHERE ((trust = 'outside'::text) AND (kind = 'message'::text) AND (state <> ALL (ARRAY['done'::text, 'dead'::text])));

CREATE INDEX inbox_items_ready_notices ON public.inbox_items USING btree (agent_id, kind, "position") WHERE ((state = 'ready'::text) AND (kind <> 'message'::text));

CREATE TABLE installed_routines (
  version text NOT NULL,
  digest text NOT NULL,
  objects text[] NOT NULL
);

CREATE TABLE invocations (
  id uuid NOT NULL,
  key_id uuid NOT NULL,
  agent_id uuid NOT NULL,
  repeat_key text NOT NULL,
  text_digest text NOT NULL,
  context_id text NOT NULL,
  memory_epoch integer NOT NULL,
  day date NOT NULL,
  usage json,
  outcome json,
  expires_at timestamp with time zone NOT NULL,
  created_at timestamp with time zone NOT NULL DEFAULT clock_timestamp()
);

ALTER TABLE invocations ADD FOREIGN KEY (agent_id) REFERENCES agents(id) ON DELETE CASCADE;

ALTER TABLE invocations ADD FOREIGN KEY (key_id) REFERENCES api_keys(id) ON DELETE CASCADE;

ALTER TABLE invocations ADD PRIMARY KEY (id);

CREATE INDEX invocations_by_age ON public.invocations USING btree (created_at);

CREATE INDEX invocations_repeats ON public.invocations USING btree (repeat_key, created_at);

CREATE INDEX invocations_running ON public.invocations USING btree (created_at) WHERE (outcome IS NULL);

CREATE TABLE invoke_memory (
  id bigint NOT NULL GENERATED BY DEFAULT AS IDENTITY,
  key_id uuid NOT NULL,
  agent_id uuid NOT NULL,
  context_id text NOT NULL,
  invocation_id uuid NOT NULL,
  input json NOT NULL,
  answer json NOT NULL,
  characters integer NOT NULL,
  created_at timestamp(3) with time zone NOT NULL DEFAULT now()
);

ALTER TABLE invoke_memory ADD FOREIGN KEY (agent_id) REFERENCES agents(id) ON DELETE CASCADE;

ALTER TABLE invoke_memory ADD FOREIGN KEY (key_id) REFERENCES api_keys(id) ON DELETE CASCADE;

ALTER TABLE invoke_memory ADD PRIMARY KEY (id);

CREATE INDEX invoke_memory_by_context ON public.invoke_memory USING btree (agent_id, key_id, context_id, id);

CREATE INDEX invoke_memory_by_key ON public.invoke_memory USING btree (key_id, id);

CREATE TABLE mcp_leases (
  task_id uuid NOT NULL,
  client text NOT NULL,
  item_id uuid NOT NULL,
  lease_token uuid NOT NULL,
  taken_at timestamp with time zone NOT NULL DEFAULT clock_timestamp()
);

ALTER TABLE mcp_leases ADD FOREIGN KEY (task_id) REFERENCES tasks(id) ON DELETE CASCADE;

ALTER TABLE mcp_leases ADD PRIMARY KEY (task_id, client);

CREATE INDEX mcp_leases_by_client ON public.mcp_leases USING btree (client, taken_at);

CREATE TABLE members (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  workspace_id uuid NOT NULL,
  email text NOT NULL,
  role text NOT NULL,
  created_at timestamp(3) with time zone NOT NULL DEFAULT now(),
  account_id uuid,
  had_token boolean NOT NULL DEFAULT false,
  made_workspace boolean NOT NULL DEFAULT false
);

ALTER TABLE members ADD CHECK ((role = ANY (ARRAY['owner'::text, 'operator'::text, 'member'::text])));

ALTER TABLE members ADD FOREIGN KEY (account_id) REFERENCES accounts(id) ON DELETE SET NULL;

ALTER TABLE members ADD FOREIGN KEY (workspace_id) REFERENCES workspaces(id) ON DELETE CASCADE;

ALTER TABLE members ADD PRIMARY KEY (id);

ALTER TABLE members ADD UNIQUE (account_id, workspace_id);

ALTER TABLE members ADD UNIQUE (workspace_id, email);

CREATE INDEX members_invited ON public.members USING btree (email) WHERE (account_id IS NULL);

CREATE TABLE migrations (
  id integer NOT NULL DEFAULT nextval('migrations_id_seq'::regclass),
  "timestamp" bigint NOT NULL,
  name character varying NOT NULL
);

ALTER TABLE migrations ADD PRIMARY KEY (id);

CREATE TABLE model_usage (
  agent_id uuid NOT NULL,
  day date NOT NULL,
  calls integer NOT NULL,
  failures integer NOT NULL,
  input_tokens bigint NOT NULL,
  output_tokens bigint NOT NULL,
  thought_aloud text
);

ALTER TABLE model_usage ADD FOREIGN KEY (agent_id) REFERENCES agents(id) ON DELETE CASCADE;

ALTER TABLE model_usage ADD PRIMARY KEY (agent_id, day);

CREATE TABLE operator_events (
  task_id uuid NOT NULL,
  seq integer NOT NULL,
  name text NOT NULL
);

ALTER TABLE operator_events ADD FOREIGN KEY (task_id) REFERENCES tasks(id) ON DELETE CASCADE;

ALTER TABLE operator_events ADD PRIMARY KEY (task_id, seq);

CREATE TABLE password_guesses (
  account text NOT NULL,
  network text NOT NULL,
  count integer NOT NULL,
  ends_at timestamp(3) with time zone NOT NULL
);

ALTER TABLE password_guesses ADD PRIMARY KEY (account, network);

CREATE TABLE password_links (
  hash text NOT NULL,
  member_id uuid NOT NULL,
  expires_at timestamp(3) with time zone NOT NULL,
  created_by uuid
);

ALTER TABLE password_links ADD FOREIGN KEY (created_by) REFERENCES members(id) ON DELETE CASCADE;

ALTER TABLE password_links ADD FOREIGN KEY (member_id) REFERENCES members(id) ON DELETE CASCADE;

ALTER TABLE password_links ADD PRIMARY KEY (hash);

CREATE INDEX password_links_member ON public.password_links USING btree (member_id);

CREATE TABLE push_configs (
  task_id uuid NOT NULL,
  id text NOT NULL,
  token_id uuid,
  url text NOT NULL,
  scheme text,
  sealed_headers text NOT NULL,
  a2a_version text NOT NULL DEFAULT '1.0'::text,
  session_id uuid,
  identity_id uuid
);

ALTER TABLE push_configs ADD FOREIGN KEY (identity_id) REFERENCES guest_identities(id) ON DELETE CASCADE;

ALTER TABLE push_configs ADD FOREIGN KEY (session_id) REFERENCES sessions(id) ON DELETE CASCADE;

ALTER TABLE push_configs ADD FOREIGN KEY (task_id) REFERENCES tasks(id) ON DELETE CASCADE;

ALTER TABLE push_configs ADD FOREIGN KEY (token_id) REFERENCES tokens(id) ON DELETE CASCADE;

ALTER TABLE push_configs ADD PRIMARY KEY (task_id, id);

CREATE INDEX push_configs_by_identity ON public.push_configs USING btree (identity_id) WHERE (identity_id IS NOT NULL);

CREATE INDEX push_configs_by_session ON public.push_configs USING btree (session_id) WHERE (session_id IS NOT NULL);

CREATE INDEX push_configs_by_token ON public.push_configs USING btree (token_id);

CREATE TABLE refusal_counts (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  agent_id uuid NOT NULL,
  sender_key text NOT NULL,
  reason text NOT NULL,
  caller_id uuid,
  sender json NOT NULL,
  parent_task_id uuid,
  count bigint NOT NULL,
  last_at timestamp(3) with time zone NOT NULL
);

ALTER TABLE refusal_counts ADD FOREIGN KEY (agent_id) REFERENCES agents(id) ON DELETE CASCADE;

ALTER TABLE refusal_counts ADD PRIMARY KEY (id);

ALTER TABLE refusal_counts ADD UNIQUE (agent_id, sender_key, reason);

CREATE TABLE remote_agents (
  agent_id uuid NOT NULL,
  card_read_at timestamp with time zone NOT NULL DEFAULT '-infinity'::timestamp with time zone,
  card_failures integer NOT NULL DEFAULT 0,
  card_due_at timestamp with time zone NOT NULL DEFAULT now()
);

ALTER TABLE remote_agents ADD FOREIGN KEY (agent_id) REFERENCES agents(id) ON DELETE CASCADE;

ALTER TABLE remote_agents ADD PRIMARY KEY (agent_id);

CREATE TABLE remote_contexts (
  agent_id uuid NOT NULL,
  conversation_key text NOT NULL,
  url text NOT NULL,
  context_id json NOT NULL,
  used_at timestamp with time zone NOT NULL DEFAULT now()
);

ALTER TABLE remote_contexts ADD FOREIGN KEY (agent_id) REFERENCES agents(id) ON DELETE CASCADE;

ALTER TABLE remote_contexts ADD PRIMARY KEY (agent_id, conversation_key);

CREATE INDEX remote_contexts_by_use ON public.remote_contexts USING btree (used_at);

CREATE TABLE remote_tasks (
  task_id uuid NOT NULL,
  agent_id uuid NOT NULL,
  url text NOT NULL,
  link json,
  push_id uuid NOT NULL DEFAULT gen_random_uuid(),
  pushed_at timestamp with time zone,
  item_id uuid,
  lease_token uuid,
  quiet_since timestamp with time zone,
  look_at timestamp with time zone,
  band smallint NOT NULL DEFAULT 0
);

ALTER TABLE remote_tasks ADD FOREIGN KEY (task_id) REFERENCES tasks(id) ON DELETE CASCADE;

ALTER TABLE remote_tasks ADD PRIMARY KEY (task_id);

ALTER TABLE remote_tasks ADD UNIQUE (push_id);

CREATE INDEX remote_tasks_looks ON public.remote_tasks USING btree (agent_id, band, look_at) WHERE (look_at IS NOT NULL);

CREATE TABLE search_entries (
  task_id uuid NOT NULL,
  agent_id uuid NOT NULL,
  created_at timestamp(3) with time zone NOT NULL,
  status_at timestamp(3) with time zone NOT NULL,
  last_seq integer NOT NULL,
  keys tsvector NOT NULL
);

ALTER TABLE search_entries ADD FOREIGN KEY (task_id) REFERENCES tasks(id) ON DELETE CASCADE;

ALTER TABLE search_entries ADD PRIMARY KEY (task_id);

CREATE INDEX search_entries_by_key ON public.search_entries USING gin (keys) WITH (gin_pending_list_limit='1024');

CREATE TABLE search_progress (
  agent_id uuid NOT NULL,
  caller_id uuid NOT NULL,
  status_at timestamp(3) with time zone NOT NULL,
  task_id uuid NOT NULL
);

ALTER TABLE search_progress ADD FOREIGN KEY (agent_id) REFERENCES agents(id) ON DELETE CASCADE;

ALTER TABLE search_progress ADD PRIMARY KEY (agent_id, caller_id);

CREATE TABLE server_facts (
  name text NOT NULL,
  value text NOT NULL
);

ALTER TABLE server_facts ADD PRIMARY KEY (name);

CREATE TABLE sessions (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  member_id uuid,
  hash text NOT NULL,
  expires_at timestamp(3) with time zone NOT NULL,
  account_id uuid NOT NULL
);

ALTER TABLE sessions ADD FOREIGN KEY (account_id) REFERENCES accounts(id) ON DELETE CASCADE;

ALTER TABLE sessions ADD FOREIGN KEY (member_id) REFERENCES members(id) ON DELETE SET NULL;

ALTER TABLE sessions ADD PRIMARY KEY (id);

ALTER TABLE sessions ADD UNIQUE (hash);

CREATE INDEX sessions_account ON public.sessions USING btree (account_id);

CREATE INDEX sessions_expiring ON public.sessions USING btree (expires_at);

CREATE INDEX sessions_member ON public.sessions USING btree (member_id);

CREATE TABLE setup_links (
  workspace_id uuid NOT NULL,
  hash text NOT NULL
);

ALTER TABLE setup_links ADD FOREIGN KEY (workspace_id) REFERENCES workspaces(id) ON DELETE CASCADE;

ALTER TABLE setup_links ADD PRIMARY KEY (workspace_id);

CREATE TABLE signing_keys (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  workspace_id uuid NOT NULL,
  state text NOT NULL,
  public_key json NOT NULL,
  sealed_private_key text,
  created_at timestamp(3) with time zone NOT NULL DEFAULT now(),
  published_until timestamp(3) with time zone
);

ALTER TABLE signing_keys ADD CHECK ((state = ANY (ARRAY['next'::text, 'current'::text, 'retired'::text])));

ALTER TABLE signing_keys ADD FOREIGN KEY (workspace_id) REFERENCES workspaces(id) ON DELETE CASCADE;

ALTER TABLE signing_keys ADD PRIMARY KEY (id);

CREATE INDEX signing_keys_workspace ON public.signing_keys USING btree (workspace_id);

CREATE TABLE task_events (
  task_id uuid NOT NULL,
  seq integer NOT NULL,
  author text NOT NULL,
  state text,
  message json,
  in_history boolean NOT NULL,
  artifacts json,
  repeat_key uuid,
  created_at timestamp(3) with time zone NOT NULL,
  withheld json,
  aside json
);

ALTER TABLE task_events ADD CHECK ((state = ANY (ARRAY['TASK_STATE_SUBMITTED'::text, 'TASK_STATE_WORKING'::text, 'TASK_STATE_INPUT_REQUIRED'::text, 'TASK_STATE_COMPLETED'::text, 'TASK_STATE_FAILED'::text, 'TASK_STATE_REJECTED'::text, 'TASK_STATE_CANCELED'::text])));

ALTER TABLE task_events ADD PRIMARY KEY (task_id, seq);

CREATE INDEX task_events_repeats ON public.task_events USING btree (repeat_key) WHERE (repeat_key IS NOT NULL);

CREATE TABLE task_files (
  file_id uuid NOT NULL,
  task_id uuid NOT NULL
);

ALTER TABLE task_files ADD FOREIGN KEY (file_id) REFERENCES files(id) ON DELETE CASCADE;

ALTER TABLE task_files ADD FOREIGN KEY (task_id) REFERENCES tasks(id) ON DELETE CASCADE;

ALTER TABLE task_files ADD PRIMARY KEY (file_id, task_id);

CREATE INDEX task_files_by_task ON public.task_files USING btree (task_id);

CREATE TABLE tasks (
  id uuid NOT NULL,
  agent_id uuid NOT NULL,
  caller_id uuid,
  sender json NOT NULL,
  trust text NOT NULL,
  context_id text NOT NULL,
  state text NOT NULL,
  answer_in_transit boolean NOT NULL DEFAULT false,
  last_seq integer NOT NULL DEFAULT 1,
  status_seq integer NOT NULL DEFAULT 1,
  answer_seq integer,
  message_count integer NOT NULL DEFAULT 1,
  bytes integer NOT NULL,
  hop integer NOT NULL DEFAULT 1,
  parent_task_id uuid,
  halted_before interval NOT NULL,
  created_at timestamp(3) with time zone NOT NULL,
  status_at timestamp(3) with time zone NOT NULL,
  caller_read_seq integer NOT NULL DEFAULT 0,
  resent_as uuid,
  relayed_from_seq integer,
  with_person boolean NOT NULL DEFAULT false,
  held_chunks_seq integer,
  traceparent text
);

ALTER TABLE tasks ADD CHECK ((state = ANY (ARRAY['TASK_STATE_SUBMITTED'::text, 'TASK_STATE_WORKING'::text, 'TASK_STATE_INPUT_REQUIRED'::text, 'TASK_STATE_COMPLETED'::text, 'TASK_STATE_FAILED'::text, 'TASK_STATE_REJECTED'::text, 'TASK_STATE_CANCELED'::text])));

ALTER TABLE tasks ADD PRIMARY KEY (id);

CREATE INDEX tasks_by_caller ON public.tasks USING btree (agent_id, caller_id, status_at, id);

CREATE INDEX tasks_by_context ON public.tasks USING btree (context_id, caller_id, agent_id, created_at) WHERE (caller_id IS NOT NULL);

CREATE INDEX tasks_by_state ON public.tasks USING btree (agent_id, state, trust, created_at, id);

CREATE INDEX tasks_outside_by_parent ON public.tasks USING btree (parent_task_id) WHERE ((parent_task_id IS NOT NULL) AND ((trust = 'outside'::text) OR (relayed_from_seq IS NOT NULL)));

CREATE INDEX tasks_relayed ON public.tasks USING btree (agent_id, state, created_at, id) WHERE (relayed_from_seq IS NOT NULL);

CREATE TABLE tokens (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  workspace_id uuid NOT NULL,
  holder_kind text NOT NULL,
  holder_id uuid NOT NULL,
  name text NOT NULL,
  hash text NOT NULL,
  created_at timestamp(3) with time zone NOT NULL DEFAULT now(),
  last_used_at timestamp(3) with time zone,
  link_agent_id uuid,
  created_by json,
  expires_at timestamp(3) with time zone
);

ALTER TABLE tokens ADD CHECK ((holder_kind = ANY (ARRAY['member'::text, 'agent'::text, 'guest'::text])));

ALTER TABLE tokens ADD FOREIGN KEY (workspace_id) REFERENCES workspaces(id) ON DELETE CASCADE;

ALTER TABLE tokens ADD PRIMARY KEY (id);

ALTER TABLE tokens ADD UNIQUE (hash);

CREATE INDEX tokens_expiring ON public.tokens USING btree (expires_at) WHERE (expires_at IS NOT NULL);

CREATE INDEX tokens_holder ON public.tokens USING btree (holder_id, id);

CREATE INDEX tokens_links ON public.tokens USING btree (link_agent_id, id) WHERE (link_agent_id IS NOT NULL);

CREATE INDEX tokens_workspace ON public.tokens USING btree (workspace_id, id);

CREATE TABLE workspaces (
  id uuid NOT NULL DEFAULT gen_random_uuid(),
  slug text NOT NULL,
  name text NOT NULL,
  paused boolean NOT NULL DEFAULT false,
  external_agent_invoke_enabled boolean NOT NULL DEFAULT true,
  max_hops integer NOT NULL DEFAULT 25,
  moderation json,
  created_at timestamp(3) with time zone NOT NULL DEFAULT now(),
  deleted_at timestamp(3) with time zone,
  file_quota_bytes bigint NOT NULL DEFAULT '2147483648'::bigint
);

ALTER TABLE workspaces ADD PRIMARY KEY (id);

CREATE UNIQUE INDEX workspaces_slug ON public.workspaces USING btree (slug) WHERE (deleted_at IS NULL);
