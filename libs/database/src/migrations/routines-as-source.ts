import { sqlMigration } from './sql-migration.js';

const TASK_STATES = `'TASK_STATE_SUBMITTED', 'TASK_STATE_WORKING', 'TASK_STATE_INPUT_REQUIRED', 'TASK_STATE_COMPLETED',
  'TASK_STATE_FAILED', 'TASK_STATE_REJECTED', 'TASK_STATE_CANCELED'`;

/** Drops the routines that the migrations of 0.1.0 made, and their triggers with them. `installRoutines` makes today's. */
export const routinesAsSource = sqlMigration('RoutinesAsSource1798761600000', [
  `
DROP FUNCTION
  signal, wake_agent, wake_for_backlog, announce_task, signal_outbox, signal_access, agent_clock, track_halt,
  halt_workspace_agents, wake_changed_agent, next_admission, count_admissions, limit_wait, follow_up_refusal,
  store_follow_up, store_new_tasks, accept_messages, lease_items, await_ready_item, lock_tasks, write_task_changes,
  read_tasks, read_task_events, take_request, dispatch_hosted, signal_hosted, push_order_key, push_refusal,
  lock_pending_pushes, put_push_config, create_push_config, delete_push_config, queue_pushes, release_next_push
  CASCADE;
DROP VIEW inbox_item_details;
DROP TYPE arrival;

CREATE TABLE installed_routines (
  version text NOT NULL, -- of the release that installed them
  digest text NOT NULL,
  objects text[] NOT NULL -- such as FUNCTION signal
);

ALTER TABLE tasks RENAME sealed TO answer_in_transit;
ALTER TABLE tasks ADD CONSTRAINT tasks_state CHECK (state IN (${TASK_STATES}));
ALTER TABLE task_events ADD CONSTRAINT task_events_state CHECK (state IN (${TASK_STATES}));
ALTER TABLE inbox_items ADD CONSTRAINT inbox_items_state
  CHECK (state IN ('queued', 'ready', 'leased', 'delayed', 'held', 'done', 'dead'));
`,
]);
