import { NativeSelect, Stack } from '@mantine/core';
import { useState } from 'react';
import { answerOf, api } from '../api/client.js';
import { useMe } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { useLinks, useTokens } from '../components/credential-lists.js';
import { showOnce } from '../components/dialogs.js';
import { Column, Section } from '../components/layout.js';
import { Tokens } from '../components/tokens.js';
import { type Agent, type AgentProps, callerAddress } from './agent.js';
import { Answering, type NewToken } from './answering.js';
import { type Client, CLIENTS } from './clients.js';
import { Links, type NewLink } from './links.js';
import { FILLED_IN_TOKEN, FillInButton, Hint, Snippet, TOKEN_PLACEHOLDER, whileLive } from './snippet-parts.js';
import type { Target } from './snippets.js';
import { Webhook } from './webhook.js';

const LINK_PLACEHOLDER = 'YOUR_LINK';
const PURPOSE =
  'A token lets a program read this inbox and answer as the agent. It ends if you stop being an operator or replace your password.';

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
  const making = useAction(
    () => answerOf(api.POST('/api/v1/members/{id}/tokens', { params: { path }, body: FILLED_IN_TOKEN })),
    {
      done: 'Your new token is in the snippets until you leave this page',
    },
  );
  const token = whileLive(making.data, useTokens('member', path.id).data)?.token;
  const target = targetOf(agent, client, { link, token });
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
  const [token, setToken] = useState<NewToken>();
  const [link, setLink] = useState<NewLink>();
  const liveLink = whileLive(link, useLinks(agent.handle).data);
  const onCreated = (made: NewToken) => {
    setToken(made);
    showOnce('New token', made.token, PURPOSE);
  };
  return (
    <Column narrow>
      {!agent.remote && <Answering agent={agent} made={token} onMade={setToken} />}
      <Sending agent={agent} link={liveLink} />
      <Links agent={agent} onCreated={setLink} />
      <Section title="Tokens" description={PURPOSE} flush>
        <Tokens kind="agent" holder={agent.handle} purpose="It is shown once." onCreated={onCreated} />
      </Section>
      <Webhook agent={agent} />
    </Column>
  );
}
