import { ok } from '../../test/support/http.js';
import { startReceiver } from '../../test/support/receiver.js';
import { WITH_WORKERS, WITHOUT_WORKERS } from './scenes.js';

/** Plays every scene on a new server, through its API alone. Returns what they noted, and how it all reads. */
export async function fill(server) {
  const receiver = await startReceiver((_request, response) => response.writeHead(503).end());
  try {
    const [member, guest] = [await server.member(), await server.guest()];
    const agents = {};
    const tasks = [];
    const agent = async (handle, settings, workspace) =>
      (agents[handle] = await server.agent({ handle, ...settings }, workspace));
    /** Sends a new task that nothing but a later call will change, so it must read the same after an upgrade. */
    const send = async (to, caller, content, fields) => {
      const { id } = await to.send(caller, content, fields);
      tasks.push({ handle: to.handle, token: caller?.token, id });
      return { id };
    };

    const scenes = {};
    const play = async (group) => {
      for (const [name, scene] of Object.entries(group)) {
        scenes[name] = await scene({ server, receiver, member, guest, agent, send });
      }
    };
    await play(WITH_WORKERS);
    await server.stop();
    await server.start({ role: 'api' });
    await play(WITHOUT_WORKERS);

    const paths = [
      ...['', '/members', '/guests', '/agents', '/audit?limit=200'].map((list) => `/workspaces/main${list}`),
      ...['', '/blocked-messages'].map((list) => `/workspaces/moderated${list}`),
      '/agents/exhausted/dead-items',
      `/api-keys/${scenes.invoked.id}/memory`,
      ...tasks.map(({ handle, id }) => `/agents/${handle}/tasks/${id}`),
    ];
    const views = {};
    for (const path of paths) {
      views[path] = await ok(server.admin('GET', path));
    }
    for (const task of tasks) task.read = await agents[task.handle].task(task, task);

    const holders = Object.entries({ member, guest, ...agents });
    const tokens = Object.fromEntries(holders.map(([name, { token }]) => [name, token]));
    return { receiverUrl: receiver.url, tokens, scenes, tasks, views };
  } finally {
    receiver.close();
  }
}
