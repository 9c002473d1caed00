import { Anchor, Group, Table, Text } from '@mantine/core';
import { TbCircleCheck } from 'react-icons/tb';
import { useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import type { AgentProps } from '../agent/agent.js';
import { answerOf, api } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { DataTable, Section } from '../components/layout.js';
import { OutsideBadge, senderName } from '../components/sender.js';
import { Empty, Loaded } from '../components/states.js';
import { When } from '../components/time.js';
import { Pager, useUrlState } from '../components/url-state.js';
import { GivenUpButtons } from './given-up.js';

export function DeadItems({ agent }: AgentProps) {
  const params = { path: { handle: agent.handle }, query: { cursor: useUrlState().get('cursor'), limit: 20 } };
  const dead = useQuery({
    queryKey: ['dead-items', params],
    queryFn: () => answerOf(api.GET('/api/v1/agents/{handle}/dead-items', { params })),
    refetchInterval: CALM_MS,
  });
  return (
    <Section
      title="Given up"
      description="These were at fault, ran out of attempts or of time, or failed for five days. A message that you send again becomes a new task."
      flush
    >
      <Loaded query={dead}>
        {({ items, nextCursor }) => (
          <>
            {items.length === 0 ? (
              <Empty icon={TbCircleCheck} title="Nothing to do here">
                If an item is given up, come back to send it again.
              </Empty>
            ) : (
              <DataTable label="Items that were given up" columns={['From', 'Item', 'Attempts', 'Received', '']}>
                {items.map((item) => (
                  <Table.Tr key={item.id}>
                    <Table.Td>
                      <Group gap="xs">
                        {senderName(item.from)}
                        {item.trust === 'outside' && <OutsideBadge />}
                      </Group>
                    </Table.Td>
                    <Table.Td miw={200} maw={420}>
                      <Text size="sm" lineClamp={2} className="foreign">
                        {item.kind === 'answer' ? (
                          <>
                            Answer: <bdi>{item.preview}</bdi>
                          </>
                        ) : (
                          <Anchor component={Link} to={`/agents/${agent.handle}/inbox?task=${item.taskId}`} inherit>
                            {item.preview || 'An empty message'}
                          </Anchor>
                        )}
                      </Text>
                      {item.problem && (
                        <Text size="xs" c="dimmed" lineClamp={2} className="foreign">
                          {item.problem}
                        </Text>
                      )}
                    </Table.Td>
                    <Table.Td>{item.attempt}</Table.Td>
                    <Table.Td>
                      <When at={item.createdAt} />
                    </Table.Td>
                    <Table.Td>
                      <GivenUpButtons handle={agent.handle} itemId={item.id} />
                    </Table.Td>
                  </Table.Tr>
                ))}
              </DataTable>
            )}
            <Pager nextCursor={nextCursor} />
          </>
        )}
      </Loaded>
    </Section>
  );
}
