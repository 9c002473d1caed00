import { Alert, Button, Group, NativeSelect, Stack, Tabs, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { answerOf, api } from '../api/client.js';
import { useMe } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { CodeBlock } from '../components/copy.js';
import { showOnce } from '../components/dialogs.js';
import { Column, Section } from '../components/layout.js';
import { Tokens } from '../components/tokens.js';
import { type Agent, type AgentProps, callerAddress } from './agent.js';
import { type Client, CLIENTS } from './clients.js';
import { Links, type NewLink } from './links.js';
import { leaseSnippet, listenSnippet, type Target } from './snippets.js';
import { Webhook } from './webhook.js';

const TOKEN_PLACEHOLDER = 'YOUR_TOKEN';
const LINK_PLACEHOLDER = 'YOUR_LINK';
const PURPOSE =
  'A token lets a program read this inbox and answer as the agent. It ends if you stop being an operator or replace your password.';
const body = { name: 'from the Connect page' };

function Hint({ children }: { children: ReactNode }) {
  return (
    <Alert p="xs" pl="md">
      <Group justify="space-between" gap="xs">
        {children}
      </Group>
    </Alert>
  );
}

function FillInButton({ making }: { making: { isPending: boolean; mutate: () => void } }) {
  return (
    <Button size="xs" loading={making.isPending} onClick={() => making.mutate()}>
      Make one and fill it in
    </Button>
  );
}

function Snippet({ label, note, code }: { label: string; note: string; code: string }) {
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        {note}
      </Text>
      <CodeBlock label={label}>{code}</CodeBlock>
    </Stack>
  );
}

function Answering({ agent, token, onToken }: AgentProps & { token: string; onToken: (token: string) => void }) {
  const path = { handle: agent.handle };
  const making = useAction(() => answerOf(api.POST('/api/v1/agents/{handle}/tokens', { params: { path }, body })), {
    done: 'The new token is in the snippets until you leave this page',
    onDone: (made) => onToken(made.token),
  });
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
            <Snippet
              label="the restante listen snippet"
              note="Runs a command for each message, and answers with its output. Put your own in place of tr."
              code={listenSnippet(agent, token)}
            />
          </Tabs.Panel>
          <Tabs.Panel value="curl">
            <Snippet
              label="the curl snippet"
              note="Waits for one item and leases it. Answer it with POST /api/v1/inbox/{id}/reply."
              code={leaseSnippet(agent, token)}
            />
          </Tabs.Panel>
        </Tabs>
      </Stack>
    </Section>
  );
}

function targetOf(agent: Agent, client: Client, made: { link?: NewLink; token?: string }): Target {
  if (made.link) return { url: made.link.url };
  const open = agent.whoCanWrite === 'anyone';
  if (client.needsLink) return { url: open ? callerAddress(agent) : LINK_PLACEHOLDER };
  return { url: callerAddress(agent), token: made.token ?? (open ? undefined : TOKEN_PLACEHOLDER) };
}

function Sending({ agent, link }: AgentProps & { link?: NewLink }) {
  const [chosen, choose] = useState(CLIENTS[0].label);
  const client = CLIENTS.find(({ label }) => label === chosen) ?? CLIENTS[0];
  const path = { id: useMe().id };
  const making = useAction(() => answerOf(api.POST('/api/v1/members/{id}/tokens', { params: { path }, body })), {
    done: 'Your new token is in the snippets until you leave this page',
  });
  const target = targetOf(agent, client, { link, token: making.data?.token });
  return (
    <Section
      title="Write to it"
      description="Any client of A2A 1.0 or 0.3 can."
      actions={
        <NativeSelect
          aria-label="Client"
          data={CLIENTS.map(({ label }) => label)}
          value={chosen}
          onChange={(event) => choose(event.currentTarget.value)}
        />
      }
    >
      <Stack gap="sm">
        {link && <Hint>This holds the new link of @{link.guest} until you leave this page.</Hint>}
        {target.url === LINK_PLACEHOLDER && (
          <Hint>{client.label} cannot send a token. Make a link below, and it is filled in.</Hint>
        )}
        {target.token === TOKEN_PLACEHOLDER && (
          <Hint>
            This needs a link from below, or a token of your own. <FillInButton making={making} />
          </Hint>
        )}
        {client.steps(target, agent.handle).map(({ kind, note, code }) => (
          <Snippet key={kind} label={`the ${client.label} ${kind}`} note={note} code={code} />
        ))}
      </Stack>
    </Section>
  );
}

export function ConnectTab({ agent }: AgentProps) {
  const [token, setToken] = useState(TOKEN_PLACEHOLDER);
  const [link, setLink] = useState<NewLink>();
  const onCreated = (made: string) => {
    setToken(made);
    showOnce('New token', made, PURPOSE);
  };
  const forgetLink = (id: string) => setLink((shown) => (shown?.id === id ? undefined : shown));
  return (
    <Column narrow>
      <Answering agent={agent} token={token} onToken={setToken} />
      <Sending agent={agent} link={link} />
      <Links agent={agent} onCreated={setLink} onRevoked={forgetLink} />
      <Section title="Tokens" description={PURPOSE} flush>
        <Tokens kind="agent" holder={agent.handle} purpose="It is shown once." onCreated={onCreated} />
      </Section>
      <Webhook agent={agent} />
    </Column>
  );
}
