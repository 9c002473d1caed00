import { Stack, Text } from '@mantine/core';
import { invokeSnippet, serverUrl } from '../agent/snippets.js';
import type { Schemas } from '../api/client.js';
import { useAgents } from '../api/session.js';
import { CodeBlock } from '../components/copy.js';
import { showOnce } from '../components/dialogs.js';
import type { ApiKey } from './key-fields.js';
import { exampleAgent } from './key-obstacles.js';

/** Without the `secret`, which the server does not keep, the command asks for it. */
export function FirstCall({ of: key, secret }: { of: ApiKey; secret?: string }) {
  const agent = exampleAgent(key, useAgents().data ?? []);
  return (
    <Stack gap="sm">
      {agent && <CodeBlock label="the curl command">{invokeSnippet(agent, secret)}</CodeBlock>}
      <Text size="sm" c="dimmed" className="foreign">
        {agent
          ? `${secret ? '' : 'The command asks for the key, which was shown when it was made. '}An A2A client starts from ${serverUrl(agent)}/a2a/agents/${agent.handle}/ and sends the same header.`
          : 'Once the key names an agent, its page shows a command that calls it.'}
      </Text>
    </Stack>
  );
}

export function showNewKey(made: Schemas['NewApiKeyView']): void {
  const firstCall = <FirstCall of={made} secret={made.key} />;
  showOnce('Your API key', made.key, 'Callers send it in the header X-API-Key.', firstCall);
}
