import { randomUUID } from 'node:crypto';
import { Pool } from 'undici';

/** A light POST for timing single calls: `fetch` would cost more than the server does. Any error throws. */
export function connectTo(origin) {
  const pool = new Pool(origin);
  return async (path, token, content) => {
    const headers = { 'content-type': 'application/json', 'a2a-version': '1.0', authorization: `Bearer ${token}` };
    const { statusCode, body } = await pool.request({ method: 'POST', path, headers, body: JSON.stringify(content) });
    const answer = await body.json();
    if (statusCode !== 200 || answer.error) throw new Error(`${statusCode} from ${path}: ${JSON.stringify(answer)}`);
    return answer;
  };
}

export const envelope = (method, params) => ({ jsonrpc: '2.0', id: 1, method, params });

/** The A2A calls of one caller at one address. */
export function addressOf(url, token) {
  const { origin, pathname } = new URL(url);
  const post = connectTo(origin);
  const call = async (method, params) => (await post(pathname, token, envelope(method, params))).result;
  const sendWith = async (configuration) => {
    const message = { messageId: randomUUID(), role: 'ROLE_USER', parts: [{ text: 'ping' }] };
    return (await call('SendMessage', { message, configuration })).task;
  };
  const ask = async () => {
    const { status } = await sendWith({});
    if (status.message?.parts[0].text !== 'pong') throw new Error(`${url} answered ${JSON.stringify(status)}.`);
  };
  return { call, send: () => sendWith({ returnImmediately: true }), ask };
}
