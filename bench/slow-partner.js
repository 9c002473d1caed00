// An A2A server whose tasks never end, and which sends no pushes: the costliest kind to wait for.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const taskOf = (id) => ({ id, contextId: id, status: { state: 'TASK_STATE_WORKING' } });
let polls = 0;

const server = createServer(async (request, response) => {
  const answer = (body) => response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
  if (request.url === '/polls') return answer(polls);
  if (request.method === 'GET')
    return answer({ supportedInterfaces: [{ url: '/', protocolBinding: 'JSONRPC', protocolVersion: '1.0' }] });
  const { id, method, params } = await json(request);
  if (method === 'GetTask') polls++;
  answer({ jsonrpc: '2.0', id, result: method === 'GetTask' ? taskOf(params.id) : { task: taskOf(randomUUID()) } });
});
server.listen(0, '127.0.0.1', () => process.send(`http://127.0.0.1:${server.address().port}`));
process.on('disconnect', () => process.exit());
