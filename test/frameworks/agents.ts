import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { linesOf, ROOT, runCli, scratchDirectory, startCli } from '../cli/support/programs.js';
import { ok, startReceiver } from '../support/index.js';
import { apiError, sendJson } from '../support/model.js';

/** What agent.sh and the model say. Told to answer "slowly", both take this long. */
export const ANSWER = 'Your parcel arrives on Friday.';
export const QUESTION = 'Which parcel do you mean?';
export const REASON = 'The depot is closed.';
export const SLOW_MS = 20_000;

/** Streams the answer word by word, with pauses so that the server passes on several chunks. */
export function startModel() {
  return startReceiver(async (request, response) => {
    if (request.text.includes('give up')) return sendJson(response, 400, apiError('Stopped by the content filter.'));
    const send = (choice) => response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const words = ANSWER.split(/(?= )/);
    for (const content of words) {
      await delay(request.text.includes('slowly') ? SLOW_MS / words.length : 150);
      send({ delta: { content }, finish_reason: null });
    }
    send({ delta: {}, finish_reason: 'stop' });
    response.end('data: [DONE]\n\n');
  });
}

/** Runs `restante listen --exec`, and returns a way to read all that the command has received. */
export function listen(server, { token }, flags) {
  const cwd = scratchDirectory();
  const env = { RESTANTE_URL: server.url, RESTANTE_TOKEN: token };
  startCli(['listen', '--exec', `sh "${join(ROOT, 'test/frameworks/agent.sh')}"`, ...flags], { cwd, env });
  return () => linesOf(join(cwd, 'received')).join();
}

/** An agent made as the manual says. Its `url` is the address as the command printed it. */
export async function createAgent(server, handle, flags) {
  const env = { RESTANTE_URL: server.url, RESTANTE_TOKEN: server.adminToken };
  const { stdout, stderr } = await runCli(['agent', 'create', handle, ...flags], { env });
  expect(stderr).toBe('');
  const { token } = await ok(server.admin('POST', `/agents/${handle}/tokens`, { name: 'listener' }));
  return { handle, token, url: /http:\S+/.exec(stdout)[0] };
}
