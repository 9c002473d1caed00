import { Button, Table, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { answerOf, api, type Schemas } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { useAction } from '../api/use-action.js';
import { DataTable, Section } from '../components/layout.js';
import { Loaded } from '../components/states.js';
import { When } from '../components/time.js';
import type { AgentProps } from './agent.js';
import { BlockForm } from './block-form.js';

function nameOf({ kind, name }: Schemas['BlockedSenderView']): string {
  if (kind === 'anonymous') return 'Everybody without a token';
  return kind === 'agent' || kind === 'guest' ? `@${name.replace(/^@/, '')}` : name;
}

export function BlockedSenders({ agent: { handle } }: AgentProps) {
  const blocked = useQuery({
    queryKey: ['blocked-senders', handle],
    queryFn: () => answerOf(api.GET('/api/v1/agents/{handle}/blocked', { params: { path: { handle } } })),
    refetchInterval: CALM_MS,
  });
  const unblock = useAction(
    (sender: string) =>
      answerOf(api.DELETE('/api/v1/agents/{handle}/blocked/{sender}', { params: { path: { handle, sender } } })),
    { done: 'The block is lifted' },
  );
  return (
    <Section
      title="Blocked senders"
      description="They cannot write, whatever is set above. Unblocking does not bring back what was rejected."
      flush
    >
      <BlockForm handle={handle} />
      <Loaded query={blocked}>
        {({ items }) =>
          items.length === 0 ? (
            <Text size="sm" px="md" pb="md">
              Nobody is blocked.
            </Text>
          ) : (
            <DataTable label="Blocked senders" columns={['Sender', 'Blocked by', 'When', '']}>
              {items.map((sender) => (
                <Table.Tr key={sender.id}>
                  <Table.Td fw={500}>{nameOf(sender)}</Table.Td>
                  <Table.Td>{sender.by}</Table.Td>
                  <Table.Td>
                    <When at={sender.at} />
                  </Table.Td>
                  <Table.Td ta="right">
                    <Button
                      size="xs"
                      variant="default"
                      aria-label={`Unblock ${nameOf(sender)}`}
                      loading={unblock.isPending && unblock.variables === sender.id}
                      onClick={() => unblock.mutate(sender.id)}
                    >
                      Unblock
                    </Button>
                  </Table.Td>
                </Table.Tr>
              ))}
            </DataTable>
          )
        }
      </Loaded>
    </Section>
  );
}
