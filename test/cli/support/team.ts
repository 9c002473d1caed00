import { Restante } from '#client';
import { removeScratchDirectories, scratchDirectory, startCli, stopPrograms } from './programs.js';
import { until, useSharedServer } from '../../support/index.js';

/** The shared server, and on it a member, and agents made on demand. Programs end with their test. */
export function useTeam() {
  const server = useSharedServer();
  const cleanUps = [];
  const team = {
    server,
    url: '',
    adminToken: '',
    admin: undefined,
    member: undefined,
    memberToken: '',
    stranger: undefined,

    as: (token) => new Restante({ url: team.url, token }),

    async agent(fields = {}, workspace = 'main') {
      const created = await server.agent(fields, workspace);
      const { token } = created;
      const env = { RESTANTE_URL: team.url, RESTANTE_TOKEN: token };
      const cwd = scratchDirectory();
      const client = team.as(token);
      return {
        ...created,
        env,
        cwd,
        client,
        /** Runs `restante listen` as this agent, always in the same directory. */
        listen: (args, moreEnv = {}) => startCli(['listen', ...args], { cwd, env: { ...env, ...moreEnv } }),
        /** Runs the library's listener as this agent. */
        handleWith(handler, options = {}) {
          const stop = new AbortController();
          const events = [];
          const done = client.listen(handler, {
            signal: stop.signal,
            onEvent: (each) => events.push(each),
            ...options,
          });
          const listener = { events, done, stop: () => (stop.abort(), done) };
          cleanUps.push(() => listener.stop().catch(() => undefined));
          return listener;
        },
      };
    },

    guest: async () => team.as((await server.guest()).token),

    /** The member's task, once `test` holds for it. */
    taskWhen: (agent, { id }, test) =>
      until(async () => {
        const task = await team.member.getTask(agent.handle, id);
        return test(task) && task;
      }),

    afterTest: (cleanUp) => cleanUps.push(cleanUp),
  };

  beforeAll(async () => {
    team.url = server.url;
    team.adminToken = server.adminToken;
    team.admin = team.as(server.adminToken).manage;
    team.stranger = team.as(null);
    team.memberToken = (await server.member()).token;
    team.member = team.as(team.memberToken);
  });
  afterEach(async () => {
    await stopPrograms();
    for (const cleanUp of cleanUps.splice(0)) await cleanUp();
  });
  afterAll(removeScratchDirectories);
  return team;
}

/** A promise that the test settles when it chooses. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}
