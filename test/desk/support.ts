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

export async function sendMany(agent, caller, count, text = 'spam') {
  const tasks = [];
  while (tasks.length < count) {
    const batch = Array.from({ length: Math.min(count - tasks.length, 50) }, () => agent.send(caller, text));
    tasks.push(...(await Promise.all(batch)));
  }
  return tasks;
}

export const stateOf = async (agent, caller, task) =>
  (await agent.task(caller, task)).status.state.replace('TASK_STATE_', '');
