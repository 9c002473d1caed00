import { dirname } from 'node:path';
import { LIMITS } from '#protocol';
import type { AgentConnection } from '../kept-tokens.js';
import { ENTRY, shellWord } from '../self.js';

export const HOSTS = ['claude', 'codex'] as const;
export type Host = (typeof HOSTS)[number];

/** What `restante mcp` reads. Codex passes on no variable unless it is named. */
const PASSED_ON = ['RESTANTE_URL', 'RESTANTE_TOKEN', 'RESTANTE_AGENT', 'RESTANTE_TASK_ID', 'NODE_EXTRA_CA_CERTS'];
const TOOL_TIMEOUT_SECONDS = LIMITS.mcpWaitSeconds + 60;

/** What makes `host` start `restante mcp` from any directory and with any PATH. It holds no secret. */
export function setupFor(host: Host, { agent, client, local, stateDir }: AgentConnection, channel: boolean): string {
  const where = local ? ['--data-dir', dirname(stateDir)] : ['--url', client.url];
  const args = [ENTRY, 'mcp', agent.handle, ...where, ...(channel ? ['--channel'] : [])];
  const token = local
    ? []
    : [`# Start ${host} with the agent's token in RESTANTE_TOKEN, and ${client.url} in RESTANTE_URL.`];
  return [...(host === 'claude' ? forClaude(args, channel) : forCodex(args)), ...token].join('\n');
}

function forClaude(args: string[], channel: boolean): string[] {
  // Without alwaysLoad, Claude Code hides the tools behind its tool search, and waits only briefly for them to start.
  const settings = { command: process.execPath, args, alwaysLoad: true };
  return [
    'claude mcp remove --scope local restante >/dev/null 2>&1',
    `claude mcp add-json restante ${shellWord(JSON.stringify(settings))}`,
    '# Where nobody is there to approve a tool, as with -p, add: --allowedTools mcp__restante',
    ...(channel ? ['# To be woken, start: claude --dangerously-load-development-channels server:restante'] : []),
  ];
}

/** JSON's strings and lists are valid TOML. */
function forCodex(args: string[]): string[] {
  const settings = {
    command: process.execPath,
    args,
    env_vars: PASSED_ON,
    required: true,
    default_tools_approval_mode: 'approve',
    tool_timeout_sec: TOOL_TIMEOUT_SECONDS,
  };
  return [
    '',
    '# For ~/.codex/config.toml',
    '[mcp_servers.restante]',
    ...Object.entries(settings).map(([name, value]) => `${name} = ${JSON.stringify(value)}`),
  ];
}
