import { fileURLToPath } from 'node:url';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

export const CLI = fileURLToPath(new URL('../../dist/apps/cli/src/main.js', import.meta.url));
export const REVISIONS = { 2025: 'legacy', 2026: { pin: '2026-07-28' } };

const open = new Set();
afterEach(() => Promise.all([...open].map((client) => open.delete(client) && client.close())));

export function overHttp(agent, options = {}) {
  const requestInit = { headers: { authorization: `Bearer ${agent.token}` } };
  return new StreamableHTTPClientTransport(new URL(`${agent.server.url}/mcp`), { requestInit, ...options });
}

export function overStdio(agent, { args = [], env = {} } = {}) {
  const settings = agent && { RESTANTE_URL: agent.server.url, RESTANTE_TOKEN: agent.token };
  return new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'mcp', ...args],
    env: { ...settings, ...env },
  });
}

/** The official client, as a model would use it. It is closed after the test. */
export async function connect(transport, revision = '2025') {
  const client = new Client(
    { name: 'test', version: '1' },
    { versionNegotiation: { mode: REVISIONS[revision] ?? revision } },
  );
  open.add(client);
  await client.connect(transport);
  const call = (name, input = {}, options?) => client.callTool({ name, arguments: input }, options);
  return {
    client,
    /** Every result that the model was shown. */
    seen: [],
    async use(name, input?, options?) {
      const result = await call(name, input, options);
      this.seen.push(result);
      if (result.isError) throw new Error(result.content[0].text);
      expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
      return result.structuredContent;
    },
  };
}

export const modelOf = (agent) => connect(overHttp(agent));

export async function itemStates(agent) {
  const items = 'SELECT state, attempt FROM inbox_items WHERE agent_id = $1 ORDER BY position';
  return (await agent.server.sql(items, [agent.id])).map(({ state, attempt }) => `${state} ${attempt}`);
}
