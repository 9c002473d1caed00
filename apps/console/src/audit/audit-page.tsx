import { Code, Paper, Stack, Table, Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { answerOf, api, type Schemas } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { useWorkspacePath } from '../api/session.js';
import { DataTable, Page } from '../components/layout.js';
import { Empty, Loaded } from '../components/states.js';
import { Pager, useUrlState } from '../components/url-state.js';

const ACTIONS: Partial<Record<string, string>> = {
  'agent.create': 'Created the agent',
  'agent.update': 'Changed the agent',
  'agent.delete': 'Deleted the agent',
  'workspace.create': 'Created the workspace',
  'workspace.update': 'Changed the workspace',
  'member.setup': 'Created the first owner',
  'member.invite': 'Invited',
  'member.update': 'Changed the role of',
  'member.remove': 'Removed',
  'member.link': 'Made a password link for',
  'member.password': 'Set the password of',
  'guest.create': 'Created the guest',
  'guest.delete': 'Deleted the guest',
  'token.create': 'Made a token for',
  'token.revoke': 'Revoked a token of',
  'token.expire': 'Ended an expired token of',
  'key.create': 'Made the API key',
  'key.update': 'Changed the API key',
  'key.rotate': 'Rotated the API key',
  'key.revoke': 'Revoked the API key',
  'key.erase-memory': 'Erased the memory of the API key',
  'task.reply': 'Replied for',
  'task.take-over': 'Took a task over from',
  'task.hand-back': 'Handed a task back to',
  'item.resend': 'Sent an item again to',
  'item.dismiss': 'Dismissed an item of',
  'webhook.test': 'Tested the webhook of',
  'delivery.retry': 'Retried the delivery',
  'delivery.retry-all': 'Retried the failures of',
};

const shown = (value: unknown) => (value === null ? 'none' : typeof value === 'string' ? value : JSON.stringify(value));

function Changes({ changes }: Pick<Schemas['AuditEntryView'], 'changes'>) {
  return (
    <Stack gap={4}>
      {Object.entries(changes as Record<string, { from: unknown; to: unknown }>).map(([field, { from, to }]) => (
        <Text key={field} size="sm" className="foreign">
          {field}: <Code dir="auto">{shown(from)}</Code> → <Code dir="auto">{shown(to)}</Code>
        </Text>
      ))}
    </Stack>
  );
}

export function AuditPage() {
  const params = { path: useWorkspacePath(), query: { cursor: useUrlState().get('cursor') } };
  const entries = useQuery({
    queryKey: ['audit', params],
    queryFn: () => answerOf(api.GET('/api/v1/workspaces/{slug}/audit', { params })),
    refetchInterval: CALM_MS,
  });
  return (
    <Page title="Audit log" description="Every change, whether it came from the console, the command line or the API.">
      <Paper withBorder miw={0}>
        <Loaded query={entries}>
          {({ items, nextCursor }) =>
            items.length === 0 ? (
              <Empty icon={IconHistory} title="Nothing has changed yet">
                Create an agent or change a setting, and it appears here.
              </Empty>
            ) : (
              <>
                <DataTable label="Audit log" columns={['When', 'Who', 'What', 'From and to']}>
                  {items.map(({ id, createdAt, actor, action, target, changes }) => (
                    <Table.Tr key={id} style={{ verticalAlign: 'top' }}>
                      <Table.Td c="dimmed" style={{ whiteSpace: 'nowrap' }}>
                        {new Date(createdAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })}
                      </Table.Td>
                      <Table.Td>{actor.name}</Table.Td>
                      <Table.Td miw={220} className="foreign">
                        {ACTIONS[action] ?? action} <b>{target}</b>
                      </Table.Td>
                      <Table.Td miw={260}>
                        <Changes changes={changes} />
                      </Table.Td>
                    </Table.Tr>
                  ))}
                </DataTable>
                <Pager nextCursor={nextCursor} />
              </>
            )
          }
        </Loaded>
      </Paper>
    </Page>
  );
}
