import { Badge, Button, Group, Table, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconKey } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { allOf, answerOf, api } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { useAction } from '../api/use-action.js';
import { confirmFirst, showOnce } from './dialogs.js';
import { expiryAfter, LifeCells, LifetimeSelect } from './expiry.js';
import { DataTable } from './layout.js';
import { Problem } from './problem.js';
import { Empty, Loaded } from './states.js';

const ROUTES = {
  agent: '/api/v1/agents/{handle}/tokens',
  guest: '/api/v1/guests/{handle}/tokens',
  member: '/api/v1/members/{id}/tokens',
} as const;

interface RevokeButtonProps {
  what: 'token' | 'link' | 'key';
  id: string;
  name: string;
  onRevoked?: () => void;
}

export function RevokeButton({ what, id, name, onRevoked }: RevokeButtonProps) {
  const revoke = useAction(() => answerOf(api.DELETE('/api/v1/tokens/{id}', { params: { path: { id } } })), {
    done: `The ${what} is revoked`,
    onDone: onRevoked,
  });
  const consequence = `Whatever uses it is refused from now on${what === 'key' ? ', and its memory is erased' : ''}.`;
  return (
    <Button
      size="xs"
      variant="default"
      aria-label={`Revoke ${name}`}
      onClick={() =>
        confirmFirst({ title: `Revoke this ${what}?`, consequence, verb: 'Revoke' }, () => revoke.mutate())
      }
    >
      Revoke
    </Button>
  );
}

interface TokensProps {
  kind: keyof typeof ROUTES;
  /** A handle, or a member's ID. */
  holder: string;
  /** What a token is good for, when this person may make one. */
  purpose?: string;
  onCreated?: (token: string) => void;
}

export function Tokens({ kind, holder, purpose, onCreated }: TokensProps) {
  const path = { handle: holder, id: holder };
  const tokens = useQuery({
    queryKey: ['tokens', kind, holder],
    queryFn: () => allOf((query) => api.GET(ROUTES[kind], { params: { path, query } })),
    select: (all) => all.toSorted((a, b) => b.createdAt.localeCompare(a.createdAt)),
    refetchInterval: CALM_MS,
  });
  const form = useForm({ initialValues: { name: '', days: '' } });
  const create = useAction(
    ({ name, days }: typeof form.values) =>
      answerOf(api.POST(ROUTES[kind], { params: { path }, body: { name, expiresAt: expiryAfter(days) } })),
    {
      form,
      clears: true,
      onDone({ token }) {
        if (onCreated) onCreated(token);
        else showOnce('New token', token, purpose ?? '');
      },
    },
  );

  return (
    <>
      {purpose && (
        <form onSubmit={form.onSubmit((values) => create.mutate(values))}>
          <Group px="md" py="xs" gap="xs" align="flex-start">
            <TextInput
              aria-label="Token name"
              placeholder="Name, such as laptop"
              required
              flex="1 1 10rem"
              {...form.getInputProps('name')}
            />
            <LifetimeSelect {...form.getInputProps('days')} />
            <Button type="submit" loading={create.isPending}>
              Make token
            </Button>
          </Group>
          <Problem of={create} px="md" pb="xs" />
        </form>
      )}
      <Loaded query={tokens}>
        {(items) =>
          items.length === 0 ? (
            <Empty icon={IconKey} title="No tokens">
              {purpose ? `Name one above to make it. ${purpose}` : 'Members make their own on their account page.'}
            </Empty>
          ) : (
            <DataTable label="Tokens" columns={['Name', 'Made', 'Expires', 'Last used', '']}>
              {items.map(({ id, name, agent, ...life }) => (
                <Table.Tr key={id}>
                  <Table.Td>
                    <div className="foreign">{name}</div>
                    {agent && <Badge>Link to @{agent}</Badge>}
                  </Table.Td>
                  <LifeCells {...life} />
                  <Table.Td ta="right">
                    <RevokeButton what={agent ? 'link' : 'token'} id={id} name={name} />
                  </Table.Td>
                </Table.Tr>
              ))}
            </DataTable>
          )
        }
      </Loaded>
    </>
  );
}
