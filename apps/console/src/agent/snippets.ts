import type { Agent } from './agent.js';

type Place = Pick<Agent, 'address' | 'handle'>;

/** Where a caller writes, and the token that it sends there, if any. */
export interface Target {
  url: string;
  token?: string;
}

export const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
export const serverUrl = ({ address, handle }: Place) => address.slice(0, -`/a/${handle}`.length);

/** How the CLI is started, by where it is. */
export const CLI_COMMANDS = { checkout: 'node dist/apps/cli/src/main.js', installed: 'restante' };

/** The path keeps npm from looking the name up in its registry. */
export const INSTALL_SNIPPET = 'npm pack && npm install -g ./restante-*.tgz';

/** The variables are not exported, or later commands in that shell would act as the agent. */
export function listenSnippet(agent: Place, token: string, where: keyof typeof CLI_COMMANDS): string {
  return `RESTANTE_URL=${quoted(serverUrl(agent))} \\
RESTANTE_TOKEN=${token} \\
${CLI_COMMANDS[where]} listen --exec 'tr a-z A-Z'`;
}

export function leaseSnippet(agent: Place, token: string): string {
  return `leased=$(curl -sS ${quoted(`${serverUrl(agent)}/api/v1/inbox/lease`)} \\
  -H 'Authorization: Bearer ${token}' \\
  -H 'Content-Type: application/json' \\
  -d '{"waitSeconds": 30, "kinds": ["message"]}')
printf '%s\\n' "$leased"`;
}

/**
 * Not every machine has jq. A sender's data may have the same keys, but it comes after the item's `id` and before its
 * `leaseToken`.
 */
export function replySnippet(agent: Place, token: string): string {
  return `values() { printf %s "$leased" | grep -o "\\"$1\\":\\"[^\\"]*" | cut -d '"' -f 4; }
item=$(values id | head -n 1); lease=$(values leaseToken | tail -n 1)
curl -sS ${quoted(`${serverUrl(agent)}/api/v1/inbox/`)}"$item/reply" \\
  -H 'Authorization: Bearer ${token}' \\
  -H 'Content-Type: application/json' \\
  -d '{"leaseToken": "'"$lease"'", "text": "Hello to you"}'`;
}

/** One command, so that `read` does not take the next pasted line for the key. */
export function invokeSnippet(agent: Place, key?: string): string {
  const asking = key ? '' : "printf 'API key: ' >&2 && read -rs API_KEY &&\n";
  return `${asking}curl -sS ${quoted(`${serverUrl(agent)}/v1/agents/${agent.handle}/complete`)} \\
  -H "X-API-Key: ${key ?? '$API_KEY'}" \\
  -H 'Content-Type: application/json' \\
  -d '{"input": "Hello"}'`;
}

/** Each run makes a new message ID, because the same one would return the first task again. */
export function curlSnippet({ url, token }: Target): string {
  return `curl -sS ${quoted(url)} \\${token ? `\n  -H 'Authorization: Bearer ${token}' \\` : ''}
  -H 'A2A-Version: 1.0' \\
  -H 'Content-Type: application/json' \\
  -d '{"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": {
    "messageId": "'"$(date +%s)-$RANDOM"'", "role": "ROLE_USER", "parts": [{"text": "Hello"}]}}}'`;
}
