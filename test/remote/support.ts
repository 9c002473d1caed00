import { startSdkAgent } from '../cli/support/sdk-agent.js';
import { ok, until, useSharedServer } from '../support/index.js';

export const said = (task) => task.status.message?.parts.map(({ text }) => text).join('');

export const echo = ({ begin, status, text }) => (begin(), status('COMPLETED', `Re: ${text}`));

/** The shared server, a member on it, and the means to make remote agents. What a test starts ends with it. */
export function useRemotes() {
  const server = useSharedServer();
  const cleanUps = [];
  const remotes = {
    server,
    member: undefined,
    afterTest: (cleanUp) => cleanUps.push(cleanUp),

    async sdkServer(behave = echo, options?) {
      const far = await startSdkAgent(behave, options);
      cleanUps.push(far.stop);
      return far;
    },

    async agentAt(remote, fields = {}, workspace = 'main') {
      const agent = await server.agent(
        { remote: typeof remote === 'string' ? { url: remote } : remote, ...fields },
        workspace,
      );
      cleanUps.push(() => agent.set({ paused: true }).catch(() => undefined));
      return agent;
    },

    /** An agent of another workspace, and a remote agent that writes to it as a guest. They meet only over HTTP. */
    async pair(farFields = {}, nearFields = {}) {
      const slug = await server.workspace();
      const guest = await server.guest(slug);
      const far = await server.agent({ whoCanWrite: 'listed', allowedHandles: [guest.handle], ...farFields }, slug);
      return { slug, guest, far, near: await remotes.agentAt({ url: far.url, token: guest.token }, nearFields) };
    },

    ask: async (agent, content?, state = 'COMPLETED') =>
      agent.taskIn(remotes.member, await agent.send(remotes.member, content), state),
    status: (agent) => ok(server.admin('GET', `/agents/${agent.handle}/status`)),
    failing: (agent, reason) =>
      until(async () => {
        const { failing } = await remotes.status(agent);
        return failing?.reason === reason && failing;
      }, `${agent.handle} to fail with ${reason}`),
    retry: (agent) => ok(server.admin('POST', `/agents/${agent.handle}/retry`)),
    /** Waits until the task is left to the other server. */
    leftAtWork: ({ id }) =>
      until(async () => {
        const sql = `SELECT r.* FROM remote_tasks r JOIN inbox_items i ON i.id = r.item_id
          WHERE r.task_id = $1 AND i.lease_token = r.lease_token AND i.due_at > now() + interval '1 day'`;
        return (await server.sql(sql, [id]))[0];
      }),
  };
  beforeAll(async () => (remotes.member = await server.member()));
  afterEach(async () => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  });
  return remotes;
}
