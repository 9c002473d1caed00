import { Anchor, type AnchorProps, Badge, Button, Drawer, Group, Stack, Table, Text, Timeline } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'react-router';
import { answerOf, api, scan, type Schemas } from '../api/client.js';
import { LIVE_MS } from '../api/query-client.js';
import { useWorkspacePath } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { CodeBlock } from '../components/copy.js';
import { DataTable } from '../components/layout.js';
import { milliseconds, When } from '../components/time.js';

type Delivery = Schemas['DeliveryView'];
export type DeliveryFilters = Partial<Pick<Delivery, 'kind' | 'status'>> & { agent?: string };

export const KINDS: Record<Delivery['kind'], string> = {
  webhook: 'Webhook',
  push: 'Push',
  answer: 'Answer',
  hosted: 'Hosted model',
  alert: 'Alert',
  invitation: 'Invitation',
};
const OF_NO_AGENT: Delivery['kind'][] = ['alert', 'invitation'];
export const STATUSES: Record<Delivery['status'], string> = {
  pending: 'Pending',
  succeeded: 'Succeeded',
  skipped: 'Skipped',
  failed: 'Failed',
};
const COLORS: Record<Delivery['status'], string> = {
  pending: 'yellow',
  succeeded: 'teal',
  skipped: 'gray',
  failed: 'red',
};

export function useDeliveries(filters: DeliveryFilters, cursor: string | undefined, size: number) {
  const path = useWorkspacePath();
  return useQuery({
    queryKey: ['deliveries', filters, cursor, size],
    queryFn: ({ signal }) =>
      scan(cursor, size, (page) =>
        api.GET('/api/v1/workspaces/{slug}/deliveries', { params: { path, query: { ...filters, ...page } }, signal }),
      ),
    placeholderData: keepPreviousData,
    refetchInterval: LIVE_MS,
  });
}

function StatusBadge({ status }: { status: Delivery['status'] }) {
  return (
    <Badge color={COLORS[status]} miw="max-content">
      {STATUSES[status]}
    </Badge>
  );
}

const outcomeOf = ({ detail, httpStatus }: Schemas['AttemptView']) =>
  detail ?? (httpStatus ? `HTTP ${httpStatus}` : 'Delivered');

function RetryButton({ delivery: { id, kind, status, attempts } }: { delivery: Delivery }) {
  const retry = useAction(() => answerOf(api.POST('/api/v1/deliveries/{id}/retry', { params: { path: { id } } })), {
    done: kind === 'hosted' ? 'Its message is tried again, in a new call' : undefined,
  });
  if (status !== 'failed' && !(status === 'pending' && attempts.length > 0)) return null;
  return (
    <Button size="xs" variant="default" loading={retry.isPending} onClick={() => retry.mutate()}>
      Retry
    </Button>
  );
}

function TaskLink({ delivery: { agent, taskId }, ...props }: { delivery: Delivery; children: string } & AnchorProps) {
  if (!agent || !taskId) return null;
  return <Anchor component={Link} to={`/agents/${agent}/inbox?task=${taskId}`} size="sm" {...props} />;
}

function Attempts({ delivery }: { delivery: Delivery }) {
  const { id, attempts, status, nextAttemptAt } = delivery;
  return (
    <Stack>
      <Group gap="xs" fz="sm">
        <StatusBadge status={status} />
        {nextAttemptAt && (
          <span>
            Next attempt <When at={nextAttemptAt} />
          </span>
        )}
        <TaskLink delivery={delivery} ml="auto">
          Open the task
        </TaskLink>
      </Group>
      <CodeBlock label="the delivery’s ID">{id}</CodeBlock>
      {attempts.length === 0 && (
        <Text size="sm" c="dimmed">
          No attempt has ended yet.
        </Text>
      )}
      <Timeline bulletSize={14} lineWidth={2} active={attempts.length}>
        {attempts.map((attempt) => (
          <Timeline.Item key={attempt.number} color={COLORS[attempt.result]}>
            <Text size="sm" fw={600} lh={1}>
              Attempt {attempt.number}: {STATUSES[attempt.result].toLowerCase()}
            </Text>
            <Text size="sm" className="foreign" mt={4}>
              {outcomeOf(attempt)}
            </Text>
            <Text size="xs" c="dimmed">
              {new Date(attempt.createdAt).toLocaleString()}, took {milliseconds(attempt.durationMs)}
            </Text>
          </Timeline.Item>
        ))}
      </Timeline>
    </Stack>
  );
}

export function DeliveryTable({ items }: { items: Delivery[] }) {
  // Kept whole, because new deliveries can push it off the page while it is open.
  const [opened, setOpened] = useState<Delivery>();
  const shown = items.find(({ id }) => id === opened?.id) ?? opened;
  return (
    <>
      <DataTable label="Deliveries" columns={['Status', 'Delivery', 'Last attempt', 'Next retry', 'Made', '']}>
        {items.map((delivery) => {
          const {
            id,
            status,
            kind,
            agent,
            attempts: [last],
            nextAttemptAt,
            createdAt,
          } = delivery;
          return (
            <Table.Tr key={id}>
              <Table.Td>
                <StatusBadge status={status} />
              </Table.Td>
              <Table.Td style={{ whiteSpace: 'nowrap' }}>
                {KINDS[kind]}
                <Text size="xs" c="dimmed">
                  {agent ? `@${agent}` : !OF_NO_AGENT.includes(kind) && 'A deleted agent'}
                </Text>
                <TaskLink delivery={delivery} size="xs">
                  Its task
                </TaskLink>
              </Table.Td>
              <Table.Td className="foreign" miw={140}>
                {last ? outcomeOf(last) : 'Under way'}
                {last && last.number > 1 && (
                  <Text size="xs" c="dimmed">
                    Attempt {last.number}
                  </Text>
                )}
              </Table.Td>
              <Table.Td>{nextAttemptAt && last ? <When at={nextAttemptAt} /> : '–'}</Table.Td>
              <Table.Td>
                <When at={createdAt} />
              </Table.Td>
              <Table.Td>
                <Group gap="xs" justify="flex-end" wrap="nowrap" miw="max-content">
                  <RetryButton delivery={delivery} />
                  <Button size="xs" variant="subtle" onClick={() => setOpened(delivery)}>
                    Attempts
                  </Button>
                </Group>
              </Table.Td>
            </Table.Tr>
          );
        })}
      </DataTable>
      <Drawer
        opened={shown !== undefined}
        onClose={() => setOpened(undefined)}
        title={shown && `${KINDS[shown.kind]} delivery`}
        position="right"
      >
        {shown && <Attempts delivery={shown} />}
      </Drawer>
    </>
  );
}
