import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { until } from './until.js';

/** A loopback HTTP server that records what it gets. Replace `answer` to change how it responds. */
export async function startReceiver(answer = (_request, response) => response.end(), host = '127.0.0.1') {
  const server = createServer(async (incoming, response) => {
    const request = {
      method: incoming.method,
      path: incoming.url,
      headers: incoming.headers,
      text: await text(incoming),
    };
    receiver.requests.push(request);
    receiver.answer(request, response);
  });
  await once(server.listen(0, host), 'listening');
  const receiver = {
    url: `http://${host}:${server.address().port}`,
    requests: [],
    answer,
    /** Waits for the nth request, counted from 1. */
    request: (nth) => until(() => receiver.requests[nth - 1], `request ${nth}`),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
  return receiver;
}
