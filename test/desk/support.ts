import { ok } from '../support/index.js';

/** An operator's calls about one agent. */
export function deskOf(agent) {
  const call = (method, path, body?) => agent.server.admin(method, `/agents/${agent.handle}${path}`, body);
  const items = async (path) => (await ok(call('GET', path))).items;
  return {
    call,
    items,
    tryBulk: (body) => call('POST', '/tasks/bulk', body),
    bulk: (body) => ok(call('POST', '/tasks/bulk', body)),
    block: (sender, more = {}) => ok(call('POST', '/block', { sender, ...more })),
    thread: ({ id }) => ok(call('GET', `/tasks/${id}`)),
    /** The audit log's entries about the agent whose action starts so, oldest first. */
    entries: (start) =>
      agent.server.sql('SELECT action, changes FROM audit_entries WHERE target = $1 AND action LIKE $2 ORDER BY id', [
        agent.handle,
        `${start}%`,
      ]),
  };
}

/** Sends a message that runs out of attempts. The agent must have one attempt, and nothing else waiting. */
export async function sendDoomed(agent, caller, text?) {
  const task = await agent.send(caller, text);
  const item = await agent.next({ kinds: ['message'] });
  await ok(agent.act('release', item));
  return { ...task, itemId: item.id };
}

export const sendMany = (agent, caller, count, text = 'spam') =>
  Promise.all(Array.from({ length: count }, () => agent.send(caller, text)));

/** Many more tasks like one that is waiting, made in the database, since sending them takes seconds. */
export async function copyTask(server, { id }, copies) {
  const copy = (table, key, changes) => `
    INSERT INTO ${table} SELECT copied.*
    FROM ${table} original, ids, json_populate_record(original, json_build_object(${changes})) copied WHERE original.${key} = $1`;
  const itemChanges = `'id', gen_random_uuid(), 'task_id', ids.id,
    'position', nextval(pg_get_serial_sequence('inbox_items', 'position'))`;
  await server.sql(
    `WITH ids AS MATERIALIZED (SELECT gen_random_uuid() AS id FROM generate_series(1, $2)),
       made AS (${copy('tasks', 'id', `'id', ids.id`)}),
       logged AS (${copy('task_events', 'task_id', `'task_id', ids.id, 'repeat_key', null`)})
     ${copy('inbox_items', 'task_id', itemChanges)}`,
    [id, copies],
  );
}

export const stateOf = async (agent, caller, task) =>
  (await agent.task(caller, task)).status.state.replace('TASK_STATE_', '');
