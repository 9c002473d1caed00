import { Anchor, Button, Group, Paper, SimpleGrid, Stack, Table, Text } from '@mantine/core';
import { TbMessages, TbRobot } from 'react-icons/tb';
import { useQuery } from '@tanstack/react-query';
import { Link, useParams } from 'react-router';
import { CALM_MS } from '../api/query-client.js';
import { operates, useMe, useTeam } from '../api/session.js';
import { DataTable, Page, Section } from '../components/layout.js';
import { PresenceBadge, PresenceNote } from '../components/presence.js';
import { Empty, Loaded } from '../components/states.js';
import { When } from '../components/time.js';
import { Pager, useUrlState } from '../components/url-state.js';
import { StateBadge } from '../inbox/state-badge.js';
import { listOwnTasks, stateOf, textOf } from './a2a-call.js';
import { MessageBox } from './message-box.js';

export function TeamPage() {
  const me = useMe();
  return (
    <Page title="Ask an agent" description="Write to your team’s agents, and read their answers.">
      <Loaded query={useTeam()}>
        {(agents) =>
          agents.length === 0 ? (
            <Paper withBorder>
              <Empty icon={TbRobot} title="This workspace has no agents">
                {operates(me) ? 'Create the first on the overview.' : 'Ask an operator to create one.'}
              </Empty>
            </Paper>
          ) : (
            <SimpleGrid cols={{ base: 1, md: 2, lg: 3 }}>
              {agents.map((agent) => (
                <Paper key={agent.handle} withBorder p="md" miw={0}>
                  <Stack gap="xs" h="100%">
                    <Group justify="space-between" wrap="nowrap">
                      <Text fw={600} truncate>
                        {agent.name}
                      </Text>
                      <PresenceBadge of={agent} />
                    </Group>
                    <PresenceNote of={agent} />
                    <Text size="sm" c="dimmed" lineClamp={3} className="foreign" mb="auto">
                      {agent.description}
                    </Text>
                    <Button component={Link} to={`/team/${agent.handle}`} variant="default" size="xs" mr="auto">
                      Write to @{agent.handle}
                    </Button>
                  </Stack>
                </Paper>
              ))}
            </SimpleGrid>
          )
        }
      </Loaded>
    </Page>
  );
}

function OwnTasks({ handle }: { handle: string }) {
  const url = useUrlState();
  // With the whole history, since a shorter one would leave out the first message, which names the task.
  const params = { pageSize: 10, pageToken: url.get('cursor') };
  const tasks = useQuery({
    queryKey: ['own-tasks', handle, params],
    queryFn: () => listOwnTasks(handle, params),
    refetchInterval: CALM_MS,
  });
  return (
    <Loaded query={tasks}>
      {({ tasks: items, nextPageToken }) =>
        items.length === 0 ? (
          <Empty icon={TbMessages} title="None yet">
            Send a message above to start one.
          </Empty>
        ) : (
          <>
            <DataTable label="Your tasks" columns={['Message', 'State', 'Changed']}>
              {items.map((task) => (
                <Table.Tr key={task.id}>
                  <Table.Td>
                    <Anchor
                      component={Link}
                      to={url.link({ task: task.id })}
                      size="sm"
                      lineClamp={1}
                      className="foreign"
                    >
                      {textOf(task.history?.[0]?.parts ?? []).slice(0, 200) || task.id}
                    </Anchor>
                  </Table.Td>
                  <Table.Td>
                    <StateBadge state={stateOf(task)} />
                  </Table.Td>
                  <Table.Td>
                    <When at={task.status.timestamp} />
                  </Table.Td>
                </Table.Tr>
              ))}
            </DataTable>
            <Pager nextCursor={nextPageToken || null} />
          </>
        )
      }
    </Loaded>
  );
}

export function TeammatePage() {
  const { handle = '' } = useParams();
  return (
    <Page title={`@${handle}`} narrow>
      <MessageBox key={handle} handle={handle} title="Write to it" />
      <Section title="Your tasks" flush>
        <OwnTasks handle={handle} />
      </Section>
    </Page>
  );
}
