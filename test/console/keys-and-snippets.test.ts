import { execFile } from 'node:child_process';
import { invokeSnippet, leaseSnippet, replySnippet } from '../../apps/console/src/agent/snippets.js';
import { obstaclesOf } from '../../apps/console/src/keys/key-obstacles.js';
import { exchange, invocable, overRest } from '../invoke/support.js';
import { ok, useSharedServer } from '../support/index.js';

const server = useSharedServer();
const read = (path) => ok(server.admin('GET', path));

/** Runs a snippet in a shell with no variables of ours, and returns what it printed. */
function paste(snippet, typed = '') {
  return new Promise((resolve, reject) => {
    const finish = (error, stdout) => (error ? reject(error) : resolve(stdout));
    execFile('bash', ['--norc', '-c', snippet], { env: { PATH: process.env.PATH } }, finish).stdin.end(typed);
  });
}

test('the curl snippets lease and answer a message, whatever keys its data has', async () => {
  const [agent, member] = [await server.agent(), await server.member('member')];
  const task = await agent.send(member, { parts: [{ data: { id: 'mine', leaseToken: 'mine' } }] });
  await paste(`${leaseSnippet(agent, agent.token)}\n${replySnippet(agent, agent.token)}`);
  expect((await agent.task(member, task)).status).toMatchObject({
    state: 'TASK_STATE_COMPLETED',
    message: { parts: [{ text: 'Hello to you' }] },
  });
});

test("a key's snippet works with the key filled in, and asks for it otherwise", async () => {
  const { agent, key: makeKey } = await invocable(server);
  const { key } = await makeKey();
  for (const pasting of [() => paste(invokeSnippet(agent, key)), () => paste(invokeSnippet(agent), `${key}\n`)]) {
    const { data } = await exchange(agent, pasting().then(JSON.parse), 'Hi');
    expect(data.text).toBe('Hi');
  }
});

test.each([
  ['has expired', ({ key }) => server.sql('UPDATE api_keys SET expires_at = now() WHERE id = $1', [key.id])],
  ['is revoked', ({ key }) => ok(server.admin('DELETE', key.path))],
  ['tier is 1', ({ key }) => key.set({ tier: 1 })],
  ['lacks the scope', ({ key }) => key.set({ scopes: [] })],
  ['rate is 0', ({ key }) => key.set({ ratePerMinute: 0 })],
  ['budget is spent', ({ key, agent }) => exchange(agent, overRest(server, key, agent))],
  ['switched off', ({ set }) => set({ externalAgentInvokeEnabled: false })],
  ['workspace is paused', ({ set }) => set({ paused: true })],
  ['is paused', ({ agent }) => agent.set({ paused: true })],
  ['is not invocable', ({ agent }) => agent.set({ invocable: false })],
  ['is deleted', ({ agent }) => ok(server.admin('DELETE', `/agents/${agent.handle}`))],
  ['has blocked', ({ key, agent }) => ok(server.admin('POST', `/agents/${agent.handle}/block`, { sender: key.id }))],
  ['approval', ({ agent }) => agent.set({ approveMessages: 'outside' })],
  ['approval', ({ agent }) => agent.set({ approveAnswers: 'all' })],
])('a key\'s page says "%s" when the server refuses it for that', async (words, spoil) => {
  const team = await invocable(server);
  const key = await team.key({ agents: [team.agent.handle], dailyBudget: 1 });
  const workspace = `/workspaces/${team.slug}`;
  const obstacles = async () =>
    obstaclesOf(await read(key.path), await read(workspace), (await read(`${workspace}/agents`)).items);
  expect(await obstacles()).toEqual({ stopped: false, reasons: [] });
  await spoil({ ...team, key });
  expect(await obstacles()).toEqual({ stopped: true, reasons: [expect.stringContaining(words)] });
  expect([401, 403, 404, 429, 503]).toContain((await overRest(server, key, team.agent)).status);
});
