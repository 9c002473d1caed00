import { Anchor, Table, Text } from '@mantine/core';
import { Link } from 'react-router';
import type { Schemas } from '../api/client.js';
import { type CredentialFilter, useCredentials } from './credential-lists.js';
import { LifeCells } from './expiry.js';
import { DataTable, Section } from './layout.js';
import { Loaded } from './states.js';
import { RevokeButton } from './tokens.js';

type Credential = Schemas['CredentialView'];

const KINDS = {
  agent: { what: 'token', label: 'Token of the agent' },
  guest: { what: 'token', label: 'Token of the guest' },
  link: { what: 'link', label: 'Link of the guest' },
  key: { what: 'key', label: 'API key' },
} as const;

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
export function Credentials({
  title,
  description,
  filter,
}: {
  title: string;
  description: string;
  filter: CredentialFilter;
}) {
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
