import { Anchor, Button, Table, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { TbPlus, TbRobot } from 'react-icons/tb';
import { useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { WRITERS } from '../agent/agent.js';
import { allOf, api, type Schemas } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { useWorkspace, useWorkspacePath } from '../api/session.js';
import { KillSwitch } from '../components/kill-switch.js';
import { DataTable, Page, Section } from '../components/layout.js';
import { LimitUse } from '../components/limit-use.js';
import { cappedCount, count } from '../components/numbers.js';
import { PresenceBadge, PresenceNote } from '../components/presence.js';
import { Empty, Loaded } from '../components/states.js';
import { When } from '../components/time.js';
import { updateWorkspace } from '../workspace/update-workspace.js';
import { Activity } from './activity.js';
import { NewAgent } from './new-agent.js';

const COLUMNS = ['Agent', 'Status', 'Who can write', 'Waiting', 'Oldest', 'Outside, last hour', 'Failed, last day'];

function AgentRow({ agent }: { agent: Schemas['AgentStatus'] }) {
  return (
    <Table.Tr>
      <Table.Td maw={260}>
        <Anchor component={Link} to={`/agents/${agent.handle}`} size="sm" fw={600} style={{ whiteSpace: 'nowrap' }}>
          @{agent.handle}
        </Anchor>
        {agent.name !== agent.handle && (
          <Text size="xs" c="dimmed" truncate>
            {agent.name}
          </Text>
        )}
      </Table.Td>
      <Table.Td>
        <PresenceBadge of={agent} />
        <PresenceNote of={agent} />
        {agent.hasWebhook && !agent.listening && !agent.paused && (
          <Text size="xs" c="dimmed">
            Wakes by webhook
          </Text>
        )}
      </Table.Td>
      <Table.Td>{WRITERS[agent.whoCanWrite]}</Table.Td>
      <Table.Td fw={agent.waiting > 0 ? 600 : undefined}>{cappedCount(agent.waiting)}</Table.Td>
      <Table.Td>{agent.oldestWaitingAt ? <When at={agent.oldestWaitingAt} /> : '–'}</Table.Td>
      <Table.Td>
        <LimitUse
          label={`Use of the outside limit of ${agent.handle}`}
          used={agent.outsideLastHour}
          limit={agent.hourlyLimit}
        />
      </Table.Td>
      <Table.Td>
        {count(agent.failedLastDay)}
        {agent.deadItems > 0 && (
          <Anchor
            component={Link}
            to={`/agents/${agent.handle}/problems`}
            size="xs"
            c="var(--mantine-color-error)"
            display="block"
          >
            {cappedCount(agent.deadItems)} given up
          </Anchor>
        )}
      </Table.Td>
    </Table.Tr>
  );
}

export function OverviewPage() {
  const path = useWorkspacePath();
  const workspace = useWorkspace().data;
  const [creating, newAgent] = useDisclosure();
  const agents = useQuery({
    queryKey: ['overview'],
    queryFn: () => allOf((query) => api.GET('/api/v1/workspaces/{slug}/overview', { params: { path, query } })),
    refetchInterval: CALM_MS,
  });
  const actions = (
    <>
      {workspace && (
        <KillSwitch
          what="workspace"
          name="the whole workspace"
          paused={workspace.paused}
          setPaused={(paused) => updateWorkspace(workspace, { paused })}
        />
      )}
      <Button leftSection={<TbPlus size={16} />} onClick={newAgent.open}>
        New agent
      </Button>
    </>
  );
  return (
    <Page
      title="Overview"
      description={`The agents of ${workspace?.name ?? path.slug}, and how they are doing.`}
      actions={actions}
    >
      {Boolean(agents.data?.length) && <Activity />}
      <Section title="Agents" flush>
        <Loaded query={agents}>
          {(items) =>
            items.length === 0 ? (
              <Empty
                icon={TbRobot}
                title="No agents yet"
                action={<Button onClick={newAgent.open}>Create the first agent</Button>}
              >
                An agent gets an address and an inbox at once. Its messages wait there until you connect it.
              </Empty>
            ) : (
              <DataTable label="Agents" columns={COLUMNS}>
                {items.map((agent) => (
                  <AgentRow key={agent.handle} agent={agent} />
                ))}
              </DataTable>
            )
          }
        </Loaded>
      </Section>
      <NewAgent opened={creating} onClose={newAgent.close} />
    </Page>
  );
}
