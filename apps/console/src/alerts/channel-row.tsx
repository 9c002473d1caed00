import { Badge, Button, Group, Table, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { answerOf, api, type Schemas } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { ConfirmButton } from '../components/dialogs.js';
import { duration, When } from '../components/time.js';
import { KINDS } from './add-channel.js';

type Channel = Schemas['AlertChannelView'];

function Status({ channel: { failing, lastDeliveredAt } }: { channel: Channel }) {
  const at = failing?.since ?? lastDeliveredAt;
  return (
    <div role="status">
      <Group gap={6}>
        <Badge color={failing ? 'red' : at ? 'teal' : 'gray'} miw="max-content">
          {failing ? 'Failing' : at ? 'Working' : 'Not tried yet'}
        </Badge>
        {at && (
          <Text size="xs" c="dimmed">
            {failing ? 'First failed' : 'Last sent'} <When at={at} />
          </Text>
        )}
      </Group>
      {failing && (
        <Text size="sm" className="foreign" mt={4}>
          {failing.problem}
        </Text>
      )}
    </div>
  );
}

export function ChannelRow({ channel }: { channel: Channel }) {
  const { id, kind, target, patienceSeconds } = channel;
  const params = { path: { id } };
  const test = useAction(() => answerOf(api.POST('/api/v1/alert-channels/{id}/test', { params })), {
    onDone: ({ ok }) =>
      notifications.show({ message: ok ? 'The test alert was sent' : 'The test failed', color: ok ? 'teal' : 'red' }),
  });
  const remove = useAction(() => answerOf(api.DELETE('/api/v1/alert-channels/{id}', { params })));
  const removal = { title: 'Delete this channel?', consequence: `No more alerts go to ${target}.`, verb: 'Delete' };
  return (
    <Table.Tr>
      <Table.Td className="foreign" miw={200}>
        <Text size="sm" fw={500}>
          {target}
        </Text>
        <Text size="xs" c="dimmed">
          {KINDS[kind].label}. An agent counts as down after {duration(patienceSeconds)}.
        </Text>
      </Table.Td>
      <Table.Td>
        <Status channel={channel} />
      </Table.Td>
      <Table.Td>
        <Group gap="xs" justify="flex-end" wrap="nowrap" miw="max-content">
          <Button
            size="xs"
            variant="default"
            aria-label={`Send a test to ${target}`}
            loading={test.isPending}
            onClick={() => test.mutate()}
          >
            Send a test
          </Button>
          <ConfirmButton aria-label={`Delete ${target}`} question={removal} onConfirm={() => remove.mutate()}>
            Delete
          </ConfirmButton>
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}
