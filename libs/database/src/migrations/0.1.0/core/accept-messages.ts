import { HOT_FUNCTION } from './hot-function.js';

/**
 * Accepts a group of messages in one round trip. It locks agents, then tasks, in ID order, and only then reads: a
 * single statement's snapshot would predate its lock waits. Each message gets its own verdict.
 *
 * `mode` is `store`, `check` (decide, but change nothing) or `count` (use up the limits, but store nothing).
 */
export const acceptMessages = `
CREATE TYPE arrival AS (
  n integer, mode text, agent_id uuid, task_id uuid, is_new boolean, context_id text, item_id uuid,
  caller_id uuid, sender text, trust text, limit_key text, repeat_key uuid, message text, bytes integer,
  referenced uuid[], max_hops integer, push jsonb,
  hop integer, parent uuid -- worked out here
);

-- Why a message cannot join an existing task, or null if it can.
CREATE FUNCTION follow_up_refusal(m arrival, task tasks, bounds jsonb) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  IF task.id IS NULL THEN RETURN 'task-not-found'; END IF;
  IF task.sealed OR task.state NOT IN ('TASK_STATE_SUBMITTED', 'TASK_STATE_WORKING', 'TASK_STATE_INPUT_REQUIRED') THEN
    RETURN 'task-finished';
  END IF;
  IF m.context_id <> task.context_id THEN RETURN 'other-context'; END IF;
  -- Every unanswered message, this one too, keeps room for its reply.
  IF task.bytes + m.bytes > (bounds->>'taskBytes')::integer OR task.message_count + 2 + (
    SELECT count(*) FROM inbox_items WHERE task_id = task.id AND kind = 'message' AND state NOT IN ('done', 'dead')
  ) > (bounds->>'taskMessages')::integer THEN
    RETURN 'task-full';
  END IF;
  IF m.push IS NOT NULL THEN RETURN push_refusal(task, m.push->>'id', (bounds->>'pushConfigs')::integer); END IF;
  RETURN NULL;
END $$;

-- Returns whether the new item can be leased at once.
CREATE FUNCTION store_follow_up(m arrival, task tasks, at timestamptz) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
  new_seq integer := task.last_seq + 1;
  behind boolean := EXISTS (
    SELECT FROM inbox_items WHERE task_id = task.id AND kind = 'message' AND state NOT IN ('done', 'dead'));
BEGIN
  UPDATE tasks SET state = 'TASK_STATE_SUBMITTED', status_at = at, last_seq = new_seq, status_seq = new_seq,
    message_count = message_count + 1, bytes = bytes + m.bytes, hop = greatest(hop, m.hop)
  WHERE id = task.id;
  INSERT INTO task_events (task_id, seq, author, state, message, in_history, repeat_key, created_at)
  VALUES (task.id, new_seq, 'caller', 'TASK_STATE_SUBMITTED', m.message::json, true, m.repeat_key, at);
  INSERT INTO inbox_items (id, agent_id, task_id, event_seq, kind, trust, state, created_at)
  VALUES (m.item_id, m.agent_id, task.id, new_seq, 'message', task.trust,
    CASE WHEN behind THEN 'queued' ELSE 'ready' END, at);
  PERFORM announce_task(task.id, task.last_seq);
  RETURN NOT behind;
END $$;

-- One statement for many, since starting an insert costs more than its row. Returns what is left to write: nothing.
CREATE FUNCTION store_new_tasks(agent agents, firsts arrival[], at timestamptz) RETURNS arrival[]
LANGUAGE plpgsql AS $$
BEGIN
  IF cardinality(firsts) = 0 THEN RETURN firsts; END IF;
  WITH m AS (SELECT * FROM unnest(firsts)),
  made AS (
    INSERT INTO tasks (id, agent_id, caller_id, sender, trust, context_id, state, bytes, hop, parent_task_id,
      halted_before, created_at, status_at)
    SELECT task_id, agent_id, caller_id, sender::json, trust, context_id, 'TASK_STATE_SUBMITTED', bytes, hop, parent,
      agent.halted_for, at, at FROM m),
  logged AS (
    INSERT INTO task_events (task_id, seq, author, state, message, in_history, repeat_key, created_at)
    SELECT task_id, 1, 'caller', 'TASK_STATE_SUBMITTED', message::json, true, repeat_key, at FROM m)
  INSERT INTO inbox_items (id, agent_id, task_id, event_seq, kind, trust, state, created_at)
  SELECT item_id, agent_id, task_id, 1, 'message', trust, 'ready', at FROM m ORDER BY n;
  RETURN '{}';
END $$;

CREATE FUNCTION accept_messages(batch jsonb, bounds jsonb)
RETURNS TABLE (n integer, verdict text, decided_at timestamptz(3), detail json) ${HOT_FUNCTION} AS $$
#variable_conflict use_column
DECLARE
  arrivals arrival[] := ARRAY(SELECT a FROM jsonb_populate_recordset(NULL::arrival, batch) a ORDER BY a.n);
  agent_ids uuid[] := ARRAY(SELECT DISTINCT a.agent_id FROM unnest(arrivals) a);
  one_agent uuid;
  agent agents;
  task tasks;
  m arrival;
  unwritten arrival[] := '{}';
  unwritten_keys uuid[] := '{}';
  wait integer;
  sender_wait integer;
  outside_waiting integer;
  unlimited_team integer;
  ready uuid[];
BEGIN
  PERFORM FROM agents WHERE id = ANY (agent_ids) ORDER BY id FOR NO KEY UPDATE;
  PERFORM FROM tasks WHERE id = ANY (ARRAY(SELECT a.task_id FROM unnest(arrivals) a WHERE NOT a.is_new))
    ORDER BY id FOR NO KEY UPDATE;
  decided_at := date_trunc('milliseconds', clock_timestamp());

  FOREACH one_agent IN ARRAY agent_ids LOOP
    SELECT * INTO agent FROM agents WHERE id = one_agent AND deleted_at IS NULL;
    outside_waiting := NULL;
    unlimited_team := 0;
    ready := '{}';

    FOREACH m IN ARRAY arrivals LOOP
      CONTINUE WHEN m.agent_id <> one_agent;
      n := m.n;
      detail := NULL;

      <<decide>> BEGIN
        IF agent.id IS NULL THEN verdict := 'no-agent'; EXIT decide; END IF;

        -- A repeat is looked for among stored messages, and a follow-up keeps its place in the inbox.
        IF m.repeat_key = ANY (unwritten_keys) OR NOT m.is_new THEN
          unwritten := store_new_tasks(agent, unwritten, decided_at);
        END IF;
        SELECT json_build_object('taskId', e.task_id, 'seq', e.seq, 'message', e.message) INTO detail
        FROM task_events e WHERE e.repeat_key = m.repeat_key AND e.created_at > decided_at - interval '24 hours';
        IF FOUND THEN verdict := 'repeat'; EXIT decide; END IF;

        IF agent.halted_at IS NOT NULL THEN verdict := 'paused'; EXIT decide; END IF;

        IF NOT m.is_new THEN
          SELECT * INTO task FROM tasks
          WHERE id = m.task_id AND agent_id = one_agent AND (caller_id IS NULL OR caller_id = m.caller_id);
          verdict := follow_up_refusal(m, task, bounds);
          EXIT decide WHEN verdict IS NOT NULL;
        END IF;

        m.hop := 1;
        IF m.referenced IS NOT NULL THEN
          SELECT id, hop + 1 INTO m.parent, m.hop FROM tasks
          WHERE id = ANY (m.referenced) AND m.caller_id IN (agent_id, caller_id) ORDER BY hop DESC LIMIT 1;
          m.hop := coalesce(m.hop, 1);
          IF m.hop > m.max_hops THEN
            verdict := 'loop';
            detail := json_build_object('parentTaskId', m.parent, 'maxHops', m.max_hops);
            EXIT decide;
          END IF;
        END IF;

        -- Without a limit key the hourly limits do not apply: an API key has its own.
        IF m.trust = 'team' THEN
          IF agent.team_hourly_limit IS NOT NULL THEN
            wait := limit_wait(one_agent, 'team', agent.team_hourly_limit, decided_at);
            IF wait IS NOT NULL THEN verdict := 'team-limit'; detail := to_json(wait); EXIT decide; END IF;
          END IF;
        ELSE
          IF m.limit_key IS NOT NULL THEN
            wait := limit_wait(one_agent, 'outside', agent.hourly_limit, decided_at);
            sender_wait := limit_wait(one_agent, m.limit_key, agent.sender_hourly_limit, decided_at);
            IF coalesce(wait, sender_wait) IS NOT NULL THEN
              verdict := CASE WHEN wait IS NULL THEN 'sender-limit' ELSE 'hourly-limit' END;
              detail := to_json(greatest(wait, sender_wait));
              EXIT decide;
            END IF;
          END IF;
          IF outside_waiting IS NULL THEN
            SELECT count(*) INTO outside_waiting FROM inbox_items
            WHERE agent_id = one_agent AND trust = 'outside' AND kind = 'message' AND state NOT IN ('done', 'dead');
          END IF;
          IF outside_waiting >= (bounds->>'waitingOutside')::integer THEN verdict := 'inbox-full'; EXIT decide; END IF;
        END IF;

        verdict := 'accepted';
        EXIT decide WHEN m.mode = 'check';

        IF m.trust = 'team' AND agent.team_hourly_limit IS NULL THEN
          unlimited_team := unlimited_team + 1;
        ELSIF m.trust = 'team' THEN
          PERFORM count_admissions(one_agent, 'team', 1, decided_at);
        ELSIF m.limit_key IS NOT NULL THEN
          PERFORM count_admissions(one_agent, 'outside', 1, decided_at),
            count_admissions(one_agent, m.limit_key, 1, decided_at);
        END IF;
        EXIT decide WHEN m.mode = 'count';

        IF m.trust = 'outside' THEN outside_waiting := outside_waiting + 1; END IF;
        IF m.is_new THEN
          unwritten := unwritten || m;
          unwritten_keys := unwritten_keys || m.repeat_key;
          ready := ready || m.item_id;
        ELSIF store_follow_up(m, task, decided_at) THEN
          ready := ready || m.item_id;
        END IF;
        IF m.push IS NOT NULL THEN
          unwritten := store_new_tasks(agent, unwritten, decided_at);
          PERFORM put_push_config(m.task_id, m.push);
        END IF;
      END decide;
      RETURN NEXT;
    END LOOP;

    unwritten := store_new_tasks(agent, unwritten, decided_at);
    IF unlimited_team > 0 THEN PERFORM count_admissions(one_agent, 'team', unlimited_team, decided_at); END IF;
    IF cardinality(ready) > 0 THEN PERFORM wake_agent(agent, ready); END IF;
  END LOOP;
END $$;
`;
