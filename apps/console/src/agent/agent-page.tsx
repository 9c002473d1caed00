import { Box, Group, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link, Navigate, useParams } from 'react-router';
import { CALM_MS } from '../api/query-client.js';
import { useTeam } from '../api/session.js';
import { CopyIcon } from '../components/copy.js';
import { KillSwitch } from '../components/kill-switch.js';
import { usePageTitle } from '../components/layout.js';
import { PresenceBadge, PresenceNote } from '../components/presence.js';
import { Loaded } from '../components/states.js';
import classes from './agent-page.module.css';
import { type AgentProps, callerAddress, readAgent, updateAgent } from './agent.js';
import { FailingAlert } from './failing-alert.js';
import { AGENT_TABS } from './tabs.js';

/** On a phone the tabs scroll sideways. */
function reveal(tab: HTMLElement | null): void {
  tab?.scrollIntoView({ block: 'nearest', inline: 'center' });
}

function Header({ agent, current }: AgentProps & { current: string }) {
  const presence = useTeam().data?.find(({ handle }) => handle === agent.handle);
  return (
    <Box className={classes.header} px={{ base: 'md', sm: 'xl' }} pt="md">
      <Group justify="space-between" align="flex-start" gap="xs">
        <Box flex="1 1 18rem" miw={0}>
          <Group gap="sm" wrap="nowrap">
            <Title order={1} lineClamp={1} className="foreign">
              {agent.name}
            </Title>
            {presence && <PresenceBadge of={presence} />}
            {presence && !presence.failing && <PresenceNote of={presence} />}
          </Group>
          <Group gap={4} wrap="nowrap">
            <Text size="sm" c="dimmed" ff="monospace" truncate>
              {callerAddress(agent)}
            </Text>
            <CopyIcon value={callerAddress(agent)} label="the address" />
          </Group>
        </Box>
        <KillSwitch
          what="agent"
          name={`@${agent.handle}`}
          paused={agent.paused}
          setPaused={(paused) => updateAgent(agent, { paused })}
        />
      </Group>
      <FailingAlert agent={agent} />
      <nav className={classes.tabs} aria-label="Agent">
        {AGENT_TABS.map(({ path, label }) => (
          <Link
            key={path}
            to={`/agents/${agent.handle}/${path}`}
            className={classes.tab}
            aria-current={path === current ? 'page' : undefined}
            ref={path === current ? reveal : undefined}
          >
            {label}
          </Link>
        ))}
      </nav>
    </Box>
  );
}

export function AgentPage() {
  const { handle = '', tab: path } = useParams();
  const query = useQuery({ queryKey: ['agent', handle], queryFn: () => readAgent(handle), refetchInterval: CALM_MS });
  const tab = path === undefined ? AGENT_TABS[0] : AGENT_TABS.find((candidate) => candidate.path === path);
  usePageTitle(`${tab?.label ?? ''} · @${handle}`);
  if (!tab) return <Navigate to={`/agents/${encodeURIComponent(handle)}`} replace />;
  return (
    <Loaded query={query}>
      {(agent) => (
        <>
          <Header agent={agent} current={tab.path} />
          <tab.component key={agent.id} agent={agent} />
        </>
      )}
    </Loaded>
  );
}
