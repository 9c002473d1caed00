import { invocable } from '../invoke/support.js';
import { ok, until } from '../support/index.js';

export const API_KEY = 'sk-never-to-be-shown';

export const statusText = (task) => task.status.message.parts[0].text;
export const tryModel = (server, agent) => ok(server.admin('POST', `/agents/${agent.handle}/hosted/test`, {}));

/** Makes open, invocable agents, each in a workspace of its own and with a model that answers as it is told to. */
export function hostedOn(server, services) {
  return async (answer?, fields = {}, settings = {}) => {
    const model = await services.model(answer);
    const hosted = { ...model.settings, apiKey: API_KEY, ...settings };
    const team = await invocable(server, { whoCanWrite: 'anyone', hosted, ...fields });
    const { agent, slug } = team;
    const failing = async () => (await ok(server.admin('GET', `/agents/${agent.handle}/status`))).failing;
    return {
      ...team,
      model,
      failing,
      key: await team.key(),
      newKey: team.key,
      log: async (query = '') =>
        (await ok(server.admin('GET', `/workspaces/${slug}/deliveries?kind=hosted${query}`))).items,
      /** Sends anonymously, and waits until the task has ended or is kept for a better day. */
      async outcome(text?) {
        const sent = await agent.send(undefined, text);
        return until(async () => {
          const task = await agent.task(undefined, sent);
          const { state, message } = task.status;
          return (/COMPLETED|FAILED/.test(state) || message?.metadata?.reason === 'AGENT_IN_TROUBLE') && task;
        });
      },
    };
  };
}
