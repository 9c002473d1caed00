import { Button, Modal, Table, Text } from '@mantine/core';
import { TbDoorEnter } from 'react-icons/tb';
import { useQuery } from '@tanstack/react-query';
import { answerOf, api, type Schemas } from '../api/client.js';
import { inWords } from '../api/field-names.js';
import { LIVE_MS } from '../api/query-client.js';
import { Column, DataTable, Section } from '../components/layout.js';
import { count } from '../components/numbers.js';
import { senderName } from '../components/sender.js';
import { Empty, Loaded } from '../components/states.js';
import { When } from '../components/time.js';
import { useUrlState } from '../components/url-state.js';
import { Chain } from '../inbox/chain.js';
import { DeadItems } from '../inbox/dead-items.js';
import type { AgentProps } from './agent.js';
import { AllowButton } from './allow-button.js';

type Refusal = Schemas['RefusalView'];

const REASONS: Partial<Record<string, string>> = {
  CALLER_NOT_ALLOWED: 'May not write',
  HOURLY_LIMIT: 'Over the outside limit',
  SENDER_HOURLY_LIMIT: 'Over the limit for one sender',
  TEAM_HOURLY_LIMIT: 'Over the team’s limit',
  AGENT_PAUSED: 'Paused',
  INBOX_FULL: 'The inbox was full',
  LOOP_LIMIT: 'A chain was stopped',
  INPUT_BLOCKED: 'Blocked by moderation',
  TASK_NOT_FOUND: 'Named an unknown task',
  TASK_FULL: 'The task was full',
  UNSUPPORTED_OPERATION: 'Wrote to a finished task',
};

function StoppedChain({ agent, refusal }: AgentProps & { refusal: Refusal }) {
  const path = { handle: agent.handle, id: refusal.id };
  const chain = useQuery({
    queryKey: ['stopped-chain', path, refusal.lastAt],
    queryFn: () => answerOf(api.GET('/api/v1/agents/{handle}/refusals/{id}/chain', { params: { path } })),
  });
  return (
    <Loaded query={chain}>
      {({ hops }) => <Chain hops={hops} stopped={`${senderName(refusal.from)} to @${agent.handle} was refused`} />}
    </Loaded>
  );
}

function Refusals({ agent, items }: AgentProps & { items: Refusal[] }) {
  const url = useUrlState();
  const shown = items.find(({ id }) => id === url.get('chain'));
  return (
    <>
      <DataTable label="Refusals" columns={['Sender', 'Reason', 'Times', 'Last', '']}>
        {items.map(({ id, from, reason, count: times, lastAt }) => (
          <Table.Tr key={id}>
            <Table.Td>
              <Text size="sm" fw={500}>
                {senderName(from)}
              </Text>
              {from.handle && (
                <Text size="xs" c="dimmed">
                  {from.workspace ? `An agent in the workspace ${from.workspace}` : 'A guest'}
                </Text>
              )}
            </Table.Td>
            <Table.Td title={reason}>{REASONS[reason] ?? inWords(reason)}</Table.Td>
            <Table.Td>{count(times)}</Table.Td>
            <Table.Td>
              <When at={lastAt} />
            </Table.Td>
            <Table.Td ta="right">
              {reason === 'CALLER_NOT_ALLOWED' && from.handle && <AllowButton agent={agent} handle={from.handle} />}
              {reason === 'LOOP_LIMIT' && (
                <Button size="xs" variant="default" onClick={() => url.set({ chain: id })}>
                  Show the chain
                </Button>
              )}
            </Table.Td>
          </Table.Tr>
        ))}
      </DataTable>
      <Modal opened={shown !== undefined} onClose={() => url.set({ chain: null })} title="The chain that was stopped">
        {shown && <StoppedChain agent={agent} refusal={shown} />}
      </Modal>
    </>
  );
}

export function ProblemsTab({ agent }: AgentProps) {
  const path = { handle: agent.handle };
  const refusals = useQuery({
    queryKey: ['refusals', path],
    queryFn: () => answerOf(api.GET('/api/v1/agents/{handle}/refusals', { params: { path } })),
    refetchInterval: LIVE_MS,
  });
  return (
    <Column>
      <Section
        title="Refusals"
        description="Counted by sender and reason. Only what moderation blocks is kept, on its own page."
        flush
      >
        <Loaded query={refusals}>
          {({ items }) =>
            items.length > 0 ? (
              <Refusals agent={agent} items={items} />
            ) : (
              <Empty icon={TbDoorEnter} title="Nobody was refused this week">
                If a partner’s agent cannot get through, look for it here and add it to the list.
              </Empty>
            )
          }
        </Loaded>
      </Section>
      <DeadItems agent={agent} />
    </Column>
  );
}
