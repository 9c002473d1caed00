import { randomUUID } from 'node:crypto';
import { startReceiver } from '../../support/index.js';

const IDS = { taskId: 't', contextId: 'c' };
const partsOf = (content) => (typeof content === 'string' ? [{ kind: 'text', text: content }] : content);

// Events as A2A 0.3 writes them.
export const said = (content, role = 'agent') => ({
  kind: 'message',
  messageId: randomUUID(),
  role,
  parts: partsOf(content),
});
export const task = (state, more = {}) => ({ kind: 'task', id: 't', contextId: 'c', status: { state }, ...more });
export const status = (state, content?) => ({
  kind: 'status-update',
  ...IDS,
  status: { state, message: content && said(content) },
});
export const made = (content, artifactId = 'a') => ({ artifactId, parts: partsOf(content) });
export const chunk = (content, { id = 'a', append = false } = {}) => ({
  kind: 'artifact-update',
  ...IDS,
  artifact: made(content, id),
  append,
});

export function sendJson(response, body, code = 200, headers = {}) {
  response.writeHead(code, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

/**
 * A server of A2A 0.3 that streams `events`, and shows `stored` to whoever asks for its task. `card` changes its card,
 * and `intercept` may answer a call in its place. The script can be changed while it runs.
 */
export async function startScriptedAgent(script) {
  const server = await startReceiver((request, response) => {
    const { events = [], stored = task('completed'), card, cardPath = '/.well-known/agent-card.json' } = script;
    if (request.method === 'GET') {
      if (request.path !== cardPath) return response.writeHead(404).end();
      const usual = {
        name: 'Scripted',
        protocolVersion: '0.3.0',
        url: `${server.url}/rpc`,
        capabilities: { streaming: true },
      };
      return sendJson(response, { ...usual, ...card });
    }
    const { id, method } = JSON.parse(request.text);
    const rpc = (outcome) => ({ jsonrpc: '2.0', id, ...outcome });
    if (script.intercept?.({ ...request, method, rpc }, response)) return;
    if (!request.path.endsWith('/rpc')) return response.writeHead(404).end();
    if (method === 'tasks/get') return sendJson(response, rpc({ result: stored }));
    if (method === 'message/send') return sendJson(response, rpc({ result: events.at(-1) }));
    if (method !== 'message/stream')
      return sendJson(response, rpc({ error: { code: -32601, message: 'Method not found' } }));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events.map((result) => `data: ${JSON.stringify(rpc({ result }))}\n\n`).join(''));
  });
  const methods = () => server.requests.filter(({ text }) => text).map(({ text }) => JSON.parse(text).method);
  return Object.assign(server, { script, methods });
}
