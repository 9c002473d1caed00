import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { type CallToolRequestParams, type CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { errorMessage } from '#client';
import { LIMITS, MCP_TASK_HEADER, thisRelease } from '#protocol';
import type { AgentConnection } from '../kept-tokens.js';
import { CHANNEL_CAPABILITY, KNOCK, knockOnMail } from './channel.js';

const IDENTITY = thisRelease();
const CALL_TIMEOUT_MS = (LIMITS.mcpWaitSeconds + 30) * 1000;

/** Reads each response to its end, so that one cut off by a crash fails its call at once. The token follows no redirect. */
async function fetchWhole(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...init, redirect: 'error' });
  return new Response((await response.text()) || null, response);
}

/** Serves the server's own tools on standard input and output, until the input ends. */
export async function relayStdio({ client, token }: AgentConnection, { channel }: { channel: boolean }): Promise<void> {
  const { url } = client;
  const headers = { authorization: `Bearer ${token}`, [MCP_TASK_HEADER]: client.taskInHand() ?? '' };
  // The handshake of the 2025 revisions brings a session ID, by which the server tells this model from the agent's others.
  const upstream = new Client(IDENTITY, { versionNegotiation: { mode: 'legacy' } });
  await upstream.connect(
    new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers }, fetch: fetchWhole }),
  );
  const { tools } = await upstream.listTools();

  async function relay(call: CallToolRequestParams, signal: AbortSignal): Promise<CallToolResult> {
    try {
      return await upstream.callTool(
        { name: call.name, arguments: call.arguments },
        { signal, timeout: CALL_TIMEOUT_MS },
      );
    } catch (error) {
      return { isError: true, content: [{ type: 'text', text: `The call to ${url} failed: ${errorMessage(error)}` }] };
    }
  }

  function toolServer() {
    const { server } = new McpServer(IDENTITY, { instructions: upstream.getInstructions() });
    server.registerCapabilities({ tools: { listChanged: false } });
    server.setRequestHandler('tools/list', () => ({ tools }));
    server.setRequestHandler('tools/call', ({ params }, { mcpReq }) => relay(params, mcpReq.signal));
    return server;
  }

  const ended = new AbortController();
  if (channel) {
    const server = toolServer();
    server.registerCapabilities(CHANNEL_CAPABILITY);
    server.oninitialized = () => void knockOnMail(client, () => server.notification(KNOCK), ended.signal);
    // This speaks only the 2025 revisions. Claude Code prefers the later one, in which a server cannot speak first.
    await server.connect(new StdioServerTransport());
  } else {
    serveStdio(toolServer);
  }
  // Closing cuts off any wait, so that nothing is taken for a model that has gone.
  process.stdin.once('close', () => {
    ended.abort();
    void upstream.close();
  });
}
