import { Anchor, Table, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { allOf, api, type Schemas } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { LifeCells } from './expiry.js';
import { DataTable, Section } from './layout.js';
import { Loaded } from './states.js';
import { RevokeButton } from './tokens.js';

type Credential = Schemas['CredentialView'];
/** A member's ID, or a workspace's slug. */
type Filter = { createdBy: string } | { orphanedIn: string };

const KINDS = {
  agent: { what: 'token', label: 'Token of the agent' },
  guest: { what: 'token', label: 'Token of the guest' },
  link: { what: 'link', label: 'Link of the guest' },
  key: { what: 'key', label: 'API key' },
} as const;

/** The tokens, links and keys that people made for agents, guests and programs. */
export function useCredentials(filter: Filter) {
  return useQuery({
    queryKey: ['credentials', filter],
    queryFn: () =>
      allOf((query) =>
        'createdBy' in filter
          ? api.GET('/api/v1/members/{id}/credentials', { params: { path: { id: filter.createdBy }, query } })
          : api.GET('/api/v1/workspaces/{slug}/credentials', {
              params: { path: { slug: filter.orphanedIn }, query: { ...query, orphaned: true } },
            }),
      ),
    select: (all) => all.toSorted((a, b) => b.createdAt.localeCompare(a.createdAt)),
    refetchInterval: CALM_MS,
  });
}

function CredentialRow({ of: { id, kind, name, holder, ...life } }: { of: Credential }) {
  return (
    <Table.Tr>
      <Table.Td>
        {kind === 'key' ? (
          <Anchor component={Link} to={`/keys/${id}`} size="sm" className="foreign">
            {name}
          </Anchor>
        ) : (
          <div className="foreign">{name}</div>
        )}
        <Text size="xs" c="dimmed">
          {KINDS[kind].label} {holder && `@${holder}`}
        </Text>
      </Table.Td>
      <LifeCells {...life} />
      <Table.Td ta="right">
        <RevokeButton what={KINDS[kind].what} id={id} name={name} />
      </Table.Td>
    </Table.Tr>
  );
}

/** Shows nothing while there are none. */
export function Credentials({ title, description, filter }: { title: string; description: string; filter: Filter }) {
  const credentials = useCredentials(filter);
  if (credentials.isPending || credentials.data?.length === 0) return null;
  return (
    <Section title={title} description={description} flush>
      <Loaded query={credentials}>
        {(items) => (
          <DataTable label={title} columns={['Name', 'Made', 'Expires', 'Last used', '']}>
            {items.map((credential) => (
              <CredentialRow key={credential.id} of={credential} />
            ))}
          </DataTable>
        )}
      </Loaded>
    </Section>
  );
}
