import { Anchor, Badge, Switch, Table, Text } from '@mantine/core';
import { TbKey } from 'react-icons/tb';
import { useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { answerOf, api, type Schemas } from '../api/client.js';
import { CONTINUITY } from '../api/field-names.js';
import { CALM_MS } from '../api/query-client.js';
import { useWorkspace, useWorkspacePath } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { Expires, Made } from '../components/expiry.js';
import { DataTable, Page, Section } from '../components/layout.js';
import { LimitUse } from '../components/limit-use.js';
import { Empty, Loaded } from '../components/states.js';
import { When } from '../components/time.js';
import { Pager, useUrlState } from '../components/url-state.js';
import { UsageChart } from '../components/usage-chart.js';
import { updateWorkspace } from '../workspace/update-workspace.js';
import { agentLabel, type ApiKey } from './key-fields.js';
import { useObstacles } from './key-standing.js';
import { NewKey } from './new-key.js';

function InvokeSwitch({ workspace }: { workspace: Schemas['WorkspaceView'] }) {
  const change = useAction((enabled: boolean) => updateWorkspace(workspace, { externalAgentInvokeEnabled: enabled }), {
    done: (saved) => (saved.externalAgentInvokeEnabled ? 'Invokes are allowed' : 'Every invoke is refused'),
  });
  return (
    <Switch
      label="Allow invokes"
      mr="sm"
      checked={change.isPending ? change.variables : workspace.externalAgentInvokeEnabled}
      onChange={(event) => change.mutate(event.currentTarget.checked)}
    />
  );
}

function KeyRow({ of: key }: { of: ApiKey }) {
  const { id, name, agents, usedToday, dailyBudget, continuity, expiresAt, lastUsedAt } = key;
  const { stopped } = useObstacles(key);
  return (
    <Table.Tr>
      <Table.Td>
        <Anchor component={Link} to={`/keys/${id}`} size="sm" fw={600} className="foreign">
          {name}
        </Anchor>
      </Table.Td>
      <Table.Td>
        <Text size="sm" lineClamp={2}>
          {agents.map(agentLabel).join(', ')}
        </Text>
        {stopped && (
          <Badge color="yellow" miw="max-content">
            Cannot invoke
          </Badge>
        )}
      </Table.Td>
      <Table.Td>
        <LimitUse used={usedToday} limit={dailyBudget} label={`Budget of ${name} used today`} />
      </Table.Td>
      <Table.Td>{CONTINUITY[continuity]}</Table.Td>
      <Table.Td>
        <Made createdAt={key.createdAt} createdBy={key.createdBy} />
      </Table.Td>
      <Table.Td>
        <Expires at={expiresAt} />
      </Table.Td>
      <Table.Td>{lastUsedAt ? <When at={lastUsedAt} /> : 'Never'}</Table.Td>
    </Table.Tr>
  );
}

export function KeysPage() {
  const path = useWorkspacePath();
  const workspace = useWorkspace().data;
  const query = { cursor: useUrlState().get('cursor') };
  const keys = useQuery({
    queryKey: ['keys', query],
    queryFn: () => answerOf(api.GET('/api/v1/workspaces/{slug}/api-keys', { params: { path, query } })),
    refetchInterval: CALM_MS,
  });
  const usage = useQuery({
    queryKey: ['invoke usage'],
    queryFn: () => answerOf(api.GET('/api/v1/workspaces/{slug}/invoke-usage', { params: { path } })),
    refetchInterval: CALM_MS,
  });
  return (
    <Page
      title="API keys"
      description="A key gets a direct answer from an invocable agent, within a budget of its own."
      actions={
        <>
          {workspace && <InvokeSwitch workspace={workspace} />}
          <NewKey />
        </>
      }
    >
      <Section title="Keys" description="Budgets start again at 00:00 UTC." flush>
        <Loaded query={keys}>
          {({ items, nextCursor }) => (
            <>
              {items.length === 0 ? (
                <Empty icon={TbKey} title="No API keys">
                  Mark an agent invocable in its settings, then make a key for each program that calls it.
                </Empty>
              ) : (
                <DataTable
                  label="API keys"
                  columns={['Name', 'Agents', 'Today', 'Remembered', 'Made', 'Expires', 'Last invoke']}
                >
                  {items.map((key) => (
                    <KeyRow key={key.id} of={key} />
                  ))}
                </DataTable>
              )}
              <Pager nextCursor={nextCursor} />
            </>
          )}
        </Loaded>
      </Section>
      <Section title="The last 30 days">
        <Loaded query={usage}>{({ days }) => <UsageChart days={days} field="invokes" label="Invokes" />}</Loaded>
      </Section>
    </Page>
  );
}
