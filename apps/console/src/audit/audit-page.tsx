import { Group, Paper, Table } from '@mantine/core';
import { TbHistory, TbSearch } from 'react-icons/tb';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { api, scan, type Schemas } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { useWorkspacePath } from '../api/session.js';
import { DataTable, Page } from '../components/layout.js';
import { Empty, Loaded } from '../components/states.js';
import { UrlSelect } from '../components/url-select.js';
import { Pager, useUrlState } from '../components/url-state.js';
import { UrlTextInput } from '../components/url-text-input.js';
import { actionInWords, SUBJECTS } from './actions.js';
import { Changes } from './changes.js';

const PAGE_SIZE = 50;

function EntryTable({ items }: { items: Schemas['AuditEntryView'][] }) {
  return (
    <DataTable label="Audit log" columns={['When', 'Who', 'What', 'Changes']}>
      {items.map(({ id, createdAt, actor, action, target, changes }) => (
        <Table.Tr key={id} style={{ verticalAlign: 'top' }}>
          <Table.Td c="dimmed" style={{ whiteSpace: 'nowrap' }}>
            {new Date(createdAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' })}
          </Table.Td>
          <Table.Td>{actor.name}</Table.Td>
          <Table.Td miw={220} className="foreign">
            {actionInWords(action)} <b>{target}</b>
          </Table.Td>
          <Table.Td miw={260}>
            <Changes changes={changes} />
          </Table.Td>
        </Table.Tr>
      ))}
    </DataTable>
  );
}

export function AuditPage() {
  const path = useWorkspacePath();
  const url = useUrlState();
  const [filters, cursor] = [{ action: url.oneOf('action', SUBJECTS), q: url.get('q') }, url.get('cursor')];
  const entries = useQuery({
    queryKey: ['audit', filters, cursor],
    queryFn: ({ signal }) =>
      scan(cursor, PAGE_SIZE, (page) =>
        api.GET('/api/v1/workspaces/{slug}/audit', { params: { path, query: { ...filters, ...page } }, signal }),
      ),
    placeholderData: keepPreviousData,
    refetchInterval: CALM_MS,
  });
  const filtered = Object.values(filters).some(Boolean);
  return (
    <Page title="Audit log" description="Every change, whether it came from the console, the command line or the API.">
      <Paper withBorder miw={0}>
        <Group p="md" pb="xs" gap="xs">
          <UrlTextInput
            param="q"
            aria-label="Who or what"
            placeholder="An email, a handle or a key’s name"
            leftSection={<TbSearch size={16} />}
            maxLength={300}
            flex="0 1 20rem"
          />
          <UrlSelect param="action" aria-label="Subject" any="Any subject" options={SUBJECTS} maw="100%" />
        </Group>
        <Loaded query={entries}>
          {({ items, nextCursor }) => (
            <>
              {items.length > 0 ? (
                <EntryTable items={items} />
              ) : (
                <Empty icon={TbHistory} title={filtered ? 'No change matches' : 'Nothing has changed yet'}>
                  {nextCursor
                    ? 'Choose Older to look further back.'
                    : filtered
                      ? 'Try fewer filters.'
                      : 'Create an agent or change a setting, and it appears here.'}
                </Empty>
              )}
              <Pager nextCursor={nextCursor} />
            </>
          )}
        </Loaded>
      </Paper>
    </Page>
  );
}
