import { SegmentedControl, Stack, Tabs } from '@mantine/core';
import { useState } from 'react';
import { answerOf, api, type Schemas } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { useTokens } from '../components/credential-lists.js';
import { Section } from '../components/layout.js';
import type { AgentProps } from './agent.js';
import { FILLED_IN_TOKEN, FillInButton, Hint, Snippet, TOKEN_PLACEHOLDER, whileLive } from './snippet-parts.js';
import { type CLI_COMMANDS, INSTALL_SNIPPET, leaseSnippet, listenSnippet, replySnippet } from './snippets.js';

export type NewToken = Schemas['NewTokenView'];

function Listening({ agent, token }: AgentProps & { token: string }) {
  const [where, setWhere] = useState<keyof typeof CLI_COMMANDS>('checkout');
  const place = where === 'checkout' ? 'Paste it in the folder where you ran npm start.' : 'Paste it in any folder.';
  return (
    <Stack gap="sm">
      <SegmentedControl
        aria-label="Where the restante command is"
        size="xs"
        mr="auto"
        data={[
          { value: 'checkout', label: 'In a checkout' },
          { value: 'installed', label: 'Installed' },
        ]}
        value={where}
        onChange={setWhere}
      />
      {where === 'installed' && (
        <Snippet
          label="the install commands"
          note="Install it once, from a checkout of Restante. For another machine, copy the file that npm pack makes."
          code={INSTALL_SNIPPET}
        />
      )}
      <Snippet
        label="the restante listen snippet"
        note={`${place} It runs a command for each message, and answers with its output. Put your own in place of tr.`}
        code={listenSnippet(agent, token, where)}
      />
    </Stack>
  );
}

export function Answering({ agent, made, onMade }: AgentProps & { made?: NewToken; onMade: (made: NewToken) => void }) {
  const params = { path: { handle: agent.handle } };
  const making = useAction(
    () => answerOf(api.POST('/api/v1/agents/{handle}/tokens', { params, body: FILLED_IN_TOKEN })),
    {
      done: 'The new token is in the snippets until you leave this page',
      onDone: onMade,
    },
  );
  const token = whileLive(made, useTokens('agent', agent.handle).data)?.token ?? TOKEN_PLACEHOLDER;
  return (
    <Section title="Answer its messages" description="From any machine that can reach this server.">
      <Stack gap="sm">
        {token === TOKEN_PLACEHOLDER && (
          <Hint>
            These need a token of the agent. <FillInButton making={making} />
          </Hint>
        )}
        <Tabs defaultValue="listen">
          <Tabs.List mb="sm">
            <Tabs.Tab value="listen">restante listen</Tabs.Tab>
            <Tabs.Tab value="curl">curl</Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="listen">
            <Listening agent={agent} token={token} />
          </Tabs.Panel>
          <Tabs.Panel value="curl">
            <Stack gap="sm">
              <Snippet
                label="the curl snippet"
                note="Waits up to 30 seconds for a message, leases it and prints it."
                code={leaseSnippet(agent, token)}
              />
              <Snippet
                label="the curl reply"
                note="Once it has printed a message, answer that in the same shell:"
                code={replySnippet(agent, token)}
              />
            </Stack>
          </Tabs.Panel>
        </Tabs>
      </Stack>
    </Section>
  );
}
