import { call, ok } from './http.js';

/** The ways to reach an address, under each of which its rules must be the same. */
export const WAYS = ['A2A 1.0', 'A2A 0.3', 'links'];

const METHODS_03 = {
  SendMessage: 'message/send',
  GetTask: 'tasks/get',
  CancelTask: 'tasks/cancel',
  GetExtendedAgentCard: 'agent/getAuthenticatedExtendedCard',
};

/** A JSON-RPC call as a 0.3 client makes it, with no version header. */
export function rpc03(url, caller, method, params, headers?) {
  return call('POST', url, { token: caller?.token, body: { jsonrpc: '2.0', id: 1, method, params }, headers });
}

export function to03(message) {
  const parts = message.parts.map((part) => ({ kind: 'text' in part ? 'text' : 'data', ...part }));
  return { kind: 'message', ...message, role: 'user', parts };
}

const taskFrom03 = (task) => ({
  ...task,
  status: { ...task.status, state: `TASK_STATE_${task.status.state.toUpperCase().replace('-', '_')}` },
});

async function over03(agent, caller, method, params, headers) {
  const sends = method === 'SendMessage';
  const given = sends ? { message: to03(params.message), configuration: { blocking: false } } : params;
  const answer = await rpc03(agent.url, caller, METHODS_03[method], given, headers);
  const { result } = answer.body;
  if (result) answer.body.result = sends ? { task: taskFrom03(result) } : taskFrom03(result);
  return answer;
}

const links = new Map();

function linkOf(agent, guest) {
  const key = `${agent.id} ${guest.id}`;
  if (!links.has(key))
    links.set(key, ok(agent.server.admin('POST', `/agents/${agent.handle}/links`, { guest: guest.handle })));
  return links.get(key);
}

/** Takes a 1.0 call and gives a 1.0 result. What a way cannot carry, such as a member through a link, goes as it is. */
export async function rpcBy(way, agent, caller, method, params, headers) {
  if (way === 'A2A 0.3' && method in METHODS_03) return over03(agent, caller, method, params, headers);
  const byLink = way === 'links' && caller?.guestOf !== undefined && caller.guestOf === agent.workspace;
  const [url, token] = byLink ? [(await linkOf(agent, caller)).url] : [agent.url, caller?.token];
  const body = { jsonrpc: '2.0', id: 1, method, params };
  return call('POST', url, { token, body, headers: { 'a2a-version': '1.0', ...headers } });
}

/** Runs the tests once for each way. */
export function describeEachWay(server, define) {
  describe.each(WAYS)('over %s', (way) => {
    beforeAll(() => (server.way = way));
    afterAll(() => (server.way = undefined));
    define();
  });
}
