import { Badge, Button, Group, Table, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { TbKey } from 'react-icons/tb';
import { answerOf, api, type Schemas } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { countMemory } from './counters.js';
import { type HolderKind, TOKEN_ROUTES, useTokens } from './credential-lists.js';
import { ConfirmButton, showOnce } from './dialogs.js';
import { expiryAfter, LifeCells, LifetimeSelect } from './expiry.js';
import { DataTable } from './layout.js';
import { Problem } from './problem.js';
import { Empty, Loaded } from './states.js';

interface RevokeButtonProps {
  what: 'token' | 'link' | 'key';
  id: string;
  name: string;
}

export function RevokeButton({ what, id, name }: RevokeButtonProps) {
  const revoke = useAction(() => answerOf(api.DELETE('/api/v1/tokens/{id}', { params: { path: { id } } })), {
    done: `The ${what} is revoked`,
  });
  const consequence = `Whatever uses “${name}” is refused from now on${what === 'key' ? ', and its memory is erased' : ''}.`;
  const amount = what === 'key' ? () => countMemory(id) : undefined;
  return (
    <ConfirmButton
      aria-label={`Revoke ${name}`}
      question={{ title: `Revoke this ${what}?`, consequence, verb: 'Revoke', amount }}
      onConfirm={() => revoke.mutate()}
    >
      Revoke
    </ConfirmButton>
  );
}

interface TokensProps {
  kind: HolderKind;
  /** A handle, or a member's ID. */
  holder: string;
  /** What a token is good for, when this person may make one. */
  purpose?: string;
  onCreated?: (made: Schemas['NewTokenView']) => void;
}

export function Tokens({ kind, holder, purpose, onCreated }: TokensProps) {
  const path = { handle: holder, id: holder };
  const tokens = useTokens(kind, holder);
  const form = useForm({ initialValues: { name: '', days: '' } });
  const create = useAction(
    ({ name, days }: typeof form.values) =>
      answerOf(api.POST(TOKEN_ROUTES[kind], { params: { path }, body: { name, expiresAt: expiryAfter(days) } })),
    {
      form,
      clears: true,
      onDone(made) {
        if (onCreated) onCreated(made);
        else showOnce('New token', made.token, purpose ?? '');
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
            <Empty icon={TbKey} title="No tokens">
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
