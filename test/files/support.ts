import { createHash } from 'node:crypto';
import { request as httpRequest } from 'node:http';
import { call, ok } from '../support/http.js';

export const [KiB, MiB] = [1024, 1024 * 1024];
export const ANY_FILE = { acceptedFileTypes: ['*/*'] };

/** A failed comparison of two digests is short to read. */
export const sha = (bytes) => createHash('sha256').update(bytes).digest('hex');

export const raw = (content, filename = 'notes.txt', mediaType?) => ({
  raw: Buffer.from(content).toString('base64'),
  filename,
  mediaType,
});

export function tryUpload(agent, caller, content, { filename = 'notes.txt', type = 'text/plain' } = {}) {
  const url = `${agent.url}/files?filename=${encodeURIComponent(filename)}`;
  return call('POST', url, { token: caller?.token, body: content, headers: { 'content-type': type } });
}

export const upload = async (...given) => (await ok(tryUpload(...given))).part;

export function tryAgentUpload(agent, { id, leaseToken }, content, filename = 'report.txt') {
  return call('POST', `${agent.server.url}/api/v1/inbox/${id}/files?filename=${filename}`, {
    token: agent.token,
    body: content,
    headers: { 'content-type': '', 'restante-lease-token': leaseToken },
  });
}

export async function replyWithFile(agent, item, content, filename?) {
  const { part } = await ok(tryAgentUpload(agent, item, content, filename));
  return agent.act('reply', item, { parts: [{ text: 'Here it is.' }, part] });
}

export async function download({ url }) {
  const response = await fetch(url);
  const bytes = Buffer.from(await response.arrayBuffer());
  if (!response.ok) throw new Error(`The download gave ${response.status}: ${bytes}`);
  return bytes;
}

/** An upload's failure as `[HTTP status, reason]`. */
export const turnedAway = ({ status, body }) => [status, body.error?.details?.[0].reason];

/** What the database holds for an agent. */
export async function stored(agent) {
  const [totals] = await agent.server.sql(
    `SELECT count(DISTINCT id)::int AS files, coalesce(sum(octet_length(c.bytes)), 0)::int AS bytes
     FROM files LEFT JOIN file_chunks c ON file_id = id WHERE agent_id = $1`,
    [agent.id],
  );
  return totals;
}

export const usage = (server, workspace) => ok(server.admin('GET', `/workspaces/${workspace}/file-usage`));

/** A request whose body the test writes, or never does. */
export function beginPost(url, caller, headers) {
  const authorization = caller && { authorization: `Bearer ${caller.token}` };
  const request = httpRequest(url, { method: 'POST', agent: false, headers: { ...authorization, ...headers } });
  const answer = new Promise((resolve) => {
    request.on('error', () => resolve(undefined));
    request.on('response', async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, text, body: text ? JSON.parse(text) : undefined });
      request.destroy();
    });
  });
  request.flushHeaders();
  return { request, answer };
}
