import { Anchor, Button, List, Modal, Paper, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { TbBell, TbPlus } from 'react-icons/tb';
import { useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { answerOf, api } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { useSetup, useWorkspacePath } from '../api/session.js';
import { DataTable, Page, Section } from '../components/layout.js';
import { Empty, Loaded } from '../components/states.js';
import { AddChannel } from './add-channel.js';
import { ChannelRow } from './channel-row.js';

export function AlertsPage() {
  const path = useWorkspacePath();
  const setup = useSetup();
  const [adding, add] = useDisclosure();
  const channels = useQuery({
    queryKey: ['alert-channels'],
    queryFn: () => answerOf(api.GET('/api/v1/workspaces/{slug}/alert-channels', { params: { path } })),
    refetchInterval: CALM_MS,
  });
  return (
    <Page
      title="Alerts"
      description="Where people are told that something needs them. An alert links here, and holds no message’s text."
      actions={
        <Button leftSection={<TbPlus size={16} />} onClick={add.open}>
          Add a channel
        </Button>
      }
    >
      <Paper withBorder miw={0}>
        <Loaded query={channels}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty icon={TbBell} title="Nobody is told">
                Add an email address, a Slack channel or a webhook, then send it a test.
              </Empty>
            ) : (
              <DataTable label="Alert channels" columns={['Channel', 'Status', '']}>
                {items.map((channel) => (
                  <ChannelRow key={channel.id} channel={channel} />
                ))}
              </DataTable>
            )
          }
        </Loaded>
      </Paper>
      <Section title="What is told">
        <List size="sm" spacing={4}>
          <List.Item>An approval, a question or a reply needs a person.</List.Item>
          <List.Item>Messages wait while their agent is away, failing or stuck.</List.Item>
          <List.Item>An item has run out of attempts.</List.Item>
          <List.Item>An agent has reached a limit, or an API key its budget or its rate.</List.Item>
          <List.Item>The all-clear for each of these.</List.Item>
        </List>
        <Text size="sm" c="dimmed" mt="sm">
          Many events make a few alerts. Each one is listed under{' '}
          <Anchor component={Link} to="/deliveries?kind=alert" inherit underline="always">
            Deliveries
          </Anchor>
          .
        </Text>
      </Section>
      <Modal opened={adding} onClose={add.close} title="Add a channel">
        <Loaded query={setup}>{({ mail = false }) => <AddChannel mails={mail} onClose={add.close} />}</Loaded>
      </Modal>
    </Page>
  );
}
