import { Button, Group, Modal, Paper, Stack, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { TbRefresh, TbSend } from 'react-icons/tb';
import { useState } from 'react';
import { answerOf, api } from '../api/client.js';
import { useWorkspacePath } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { DialogButtons } from '../components/dialogs.js';
import { Page } from '../components/layout.js';
import { count } from '../components/numbers.js';
import { Problem } from '../components/problem.js';
import { Empty, Loaded } from '../components/states.js';
import { AgentSelect, UrlSelect } from '../components/url-select.js';
import { Pager, useUrlState } from '../components/url-state.js';
import { type DeliveryFilters, DeliveryTable, KINDS, STATUSES, useDeliveries } from './delivery-table.js';

/** As a `datetime-local` input takes it. */
function aDayAgo(): string {
  const time = new Date(Date.now() - 86_400_000);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function RetryFailures({ filters: { agent, kind }, onClose }: { filters: DeliveryFilters; onClose: () => void }) {
  const path = useWorkspacePath();
  const [since, setSince] = useState(aDayAgo);
  const retry = useAction(
    () =>
      answerOf(
        api.POST('/api/v1/workspaces/{slug}/deliveries/retry', {
          params: { path },
          body: { since: new Date(since).toISOString(), agent, kind },
        }),
      ),
    {
      done: ({ retried }) => (retried === 0 ? 'Nothing has failed since then' : `Retrying ${count(retried)}`),
      onDone: onClose,
    },
  );
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        retry.mutate();
      }}
    >
      <Stack>
        <Text size="sm">
          Attempts every failed {kind} delivery of {agent ? `@${agent}` : 'this workspace'} again, and those that wait
          for their next attempt.
        </Text>
        <TextInput
          label="Failed since"
          type="datetime-local"
          required
          value={since}
          onChange={({ target }) => setSince(target.value)}
        />
        <Problem of={retry} />
        <DialogButtons busy={retry.isPending} onCancel={onClose}>
          Retry them
        </DialogButtons>
      </Stack>
    </form>
  );
}

export function DeliveriesPage() {
  const url = useUrlState();
  const filters = { agent: url.get('agent'), kind: url.oneOf('kind', KINDS), status: url.oneOf('status', STATUSES) };
  const deliveries = useDeliveries(filters, url.get('cursor'), 30);
  const [retrying, retryDialog] = useDisclosure();
  const filtered = Object.values(filters).some(Boolean);
  return (
    <Page
      title="Deliveries"
      description="Webhooks, push notifications, answers between agents, calls to hosted models, alerts and invitations. Kept for 30 days."
      actions={
        <Button variant="default" leftSection={<TbRefresh size={16} />} onClick={retryDialog.open}>
          Retry failures
        </Button>
      }
    >
      <Paper withBorder miw={0}>
        <Group p="md" pb="xs" gap="xs">
          <UrlSelect param="status" aria-label="Status" any="Any status" options={STATUSES} />
          <UrlSelect param="kind" aria-label="Kind" any="Any kind" options={KINDS} />
          <AgentSelect maw="100%" />
        </Group>
        <Loaded query={deliveries}>
          {({ items, nextCursor }) => (
            <>
              {items.length > 0 ? (
                <DeliveryTable items={items} />
              ) : (
                <Empty icon={TbSend} title={filtered ? 'No delivery matches' : 'No deliveries yet'}>
                  {nextCursor
                    ? 'Choose Older to look further back.'
                    : filtered
                      ? 'Try fewer filters.'
                      : 'Give an agent a webhook on its Connect tab, and send it a test event.'}
                </Empty>
              )}
              <Pager nextCursor={nextCursor} />
            </>
          )}
        </Loaded>
      </Paper>
      <Modal opened={retrying} onClose={retryDialog.close} title="Retry failures">
        <RetryFailures filters={filters} onClose={retryDialog.close} />
      </Modal>
    </Page>
  );
}
