import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { until, useSharedServer } from '../support/index.js';
import { CLI, connect, itemStates, overStdio } from './support.js';

const server = useSharedServer();

const variablesOf = (agent) => ({ RESTANTE_URL: server.url, RESTANTE_TOKEN: agent.token });
const printed = async (agent, ...args) =>
  (await promisify(execFile)(process.execPath, [CLI, 'mcp', ...args], { env: variablesOf(agent) })).stdout;

describe('--setup', () => {
  test("Codex's table starts the tools with no PATH, passes the task on and holds no token", async () => {
    const agent = await server.agent();
    const table = await printed(agent, '--setup', 'Codex');
    expect(table).not.toContain(agent.token);
    const settings = Object.fromEntries(
      [...table.matchAll(/^(\w+) = (.*)$/gm)].map(([, name, value]) => [name, JSON.parse(value)]),
    );
    expect(settings).toMatchObject({ required: true, default_tools_approval_mode: 'approve' });
    expect(settings.env_vars).toEqual([
      'RESTANTE_URL',
      'RESTANTE_TOKEN',
      'RESTANTE_AGENT',
      'RESTANTE_TASK_ID',
      'NODE_EXTRA_CA_CERTS',
    ]);
    const { command, args } = settings;
    const model = await connect(new StdioClientTransport({ command, args, env: { ...variablesOf(agent), PATH: '' } }));
    expect((await model.use('list_team')).you).toBe(agent.handle);
  });

  test("Claude Code's commands replace its entry by one that loads at once and needs no PATH", async () => {
    const agent = await server.agent();
    const lines = await printed(agent, '--setup', 'claude', '--channel');
    const claude = 'claude() { printf "%s\\n" "$@" >&3; }; exec 3>&1';
    const { stdout } = await promisify(execFile)('sh', ['-c', `${claude}\n${lines}`]);
    const words = stdout.trim().split('\n');
    expect(words.slice(0, -1).join(' ')).toBe('mcp remove --scope local restante mcp add-json restante');
    expect(JSON.parse(words.at(-1))).toEqual({
      command: process.execPath,
      args: [CLI, 'mcp', agent.handle, '--url', server.url, '--channel'],
      alwaysLoad: true,
    });
    expect(lines).toContain('--allowedTools mcp__restante');
  });

  test('an unknown program is refused with the choices', async () => {
    await expect(printed(await server.agent(), '--setup', 'cluade')).rejects.toThrow(/claude, codex/);
  });
});

describe('under listen --exec', () => {
  async function startedFor(agent, url) {
    await agent.send(await server.member(), 'Go');
    const { taskId } = await agent.next();
    return { RESTANTE_URL: url, RESTANTE_TOKEN: agent.token, RESTANTE_AGENT: agent.handle, RESTANTE_TASK_ID: taskId };
  }

  test("the model is the listener's agent, though the set-up names another", async () => {
    const [named, listening] = [await server.agent(), await server.agent()];
    const env = await startedFor(listening, server.url);
    const model = await connect(overStdio(undefined, { args: [named.handle, '--url', server.url], env }));
    expect((await model.use('send_message', { to: named.handle, text: 'Yours' })).state).toBe('submitted');
    expect(await named.next()).toMatchObject({
      from: { handle: listening.handle },
      message: { referenceTaskIds: [env.RESTANTE_TASK_ID] },
    });
  });

  test('a set-up for another server keeps its own agent', async () => {
    const [named, listening] = [await server.agent(), await server.agent()];
    const env = await startedFor(listening, `${server.url}/elsewhere`);
    const model = await connect(overStdio(undefined, { args: ['--url', server.url, '--token', named.token], env }));
    expect((await model.use('list_team')).you).toBe(named.handle);
  });
});

test('--channel knocks for each arrival, and neither takes nor quotes it', async () => {
  const [agent, member] = [await server.agent(), await server.member()];
  // Like Claude Code, this client takes the newest revision that it is offered.
  const model = await connect(overStdio(agent, { args: ['--channel'] }), 'auto');
  expect(model.client.getServerCapabilities().experimental).toEqual({ 'claude/channel': {} });
  const knocks = [];
  model.client.fallbackNotificationHandler = async (notification) => void knocks.push(notification);
  for (const count of [1, 2]) {
    await agent.send(member, 'Private words');
    await until(() => knocks.length === count, 'a knock');
  }
  expect(knocks[0]).toMatchObject({
    method: 'notifications/claude/channel',
    params: { content: expect.stringContaining('next_message') },
  });
  expect(JSON.stringify(knocks)).not.toContain('Private');
  expect(await itemStates(agent)).toEqual(['ready 0', 'ready 0']);
});
