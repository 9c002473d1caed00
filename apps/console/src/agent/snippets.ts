import type { Agent } from './agent.js';

/** Where a caller writes, and the token that it sends there, if any. */
export interface Target {
  url: string;
  token?: string;
}

export const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
const serverUrl = ({ address, handle }: Agent) => address.slice(0, -`/a/${handle}`.length);

export function listenSnippet(agent: Agent, token: string): string {
  return `export RESTANTE_URL=${quoted(serverUrl(agent))}
export RESTANTE_TOKEN=${token}
restante listen --exec 'tr a-z A-Z'`;
}

export function leaseSnippet(agent: Agent, token: string): string {
  return `curl -sS ${quoted(`${serverUrl(agent)}/api/v1/inbox/lease`)} \\
  -H 'Authorization: Bearer ${token}' \\
  -H 'Content-Type: application/json' \\
  -d '{"waitSeconds": 30}'`;
}

/** Each run makes a new message ID, because the same one would return the first task again. */
export function curlSnippet({ url, token }: Target): string {
  return `curl -sS ${quoted(url)} \\${token ? `\n  -H 'Authorization: Bearer ${token}' \\` : ''}
  -H 'A2A-Version: 1.0' \\
  -H 'Content-Type: application/json' \\
  -d '{"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": {
    "messageId": "'"$(date +%s)-$RANDOM"'", "role": "ROLE_USER", "parts": [{"text": "Hello"}]}}}'`;
}
