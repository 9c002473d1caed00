import { Anchor, Button, Group, NativeSelect, Table, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { TbLink } from 'react-icons/tb';
import { Link } from 'react-router';
import { answerOf, api, type Schemas } from '../api/client.js';
import { useGuests } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { useLinks } from '../components/credential-lists.js';
import { showOnce } from '../components/dialogs.js';
import { expiryAfter, LifeCells, LifetimeSelect } from '../components/expiry.js';
import { DataTable, Section } from '../components/layout.js';
import { Problem } from '../components/problem.js';
import { Empty, Loaded } from '../components/states.js';
import { RevokeButton } from '../components/tokens.js';
import { type AgentProps, letsOutsiderWrite } from './agent.js';
import { AllowButton } from './allow-button.js';

export type NewLink = Schemas['NewLinkView'];

interface LinksProps extends AgentProps {
  onCreated: (link: NewLink) => void;
}

function LinkForm({ agent, guests, onCreated }: LinksProps & { guests: string[] }) {
  const path = { handle: agent.handle };
  const form = useForm({ initialValues: { guest: '', name: '', days: '' } });
  const create = useAction(
    ({ days, ...body }: typeof form.values) =>
      answerOf(
        api.POST('/api/v1/agents/{handle}/links', {
          params: { path },
          body: { ...body, expiresAt: expiryAfter(days) },
        }),
      ),
    {
      form,
      clears: true,
      onDone(link) {
        onCreated(link);
        const warning = link.mayWrite ? '' : ' It is refused until you add that guest to the list.';
        showOnce('New link', link.url, `Whoever has it writes to this agent as @${link.guest}.${warning}`);
      },
    },
  );
  return (
    <form onSubmit={form.onSubmit((values) => create.mutate(values))}>
      <Group px="md" py="xs" gap="xs" align="flex-start">
        <NativeSelect
          aria-label="Guest"
          required
          flex="1 1 12rem"
          data={[{ value: '', label: 'Choose a guest' }, ...guests.map((value) => ({ value, label: `@${value}` }))]}
          {...form.getInputProps('guest')}
        />
        <TextInput
          aria-label="Link name"
          placeholder="Name, such as staging"
          required
          flex="2 1 10rem"
          {...form.getInputProps('name')}
        />
        <LifetimeSelect {...form.getInputProps('days')} />
        <Button type="submit" loading={create.isPending}>
          Make link
        </Button>
      </Group>
      <Problem of={create} px="md" pb="xs" />
    </form>
  );
}

function LinkTable({ agent }: AgentProps) {
  const links = useLinks(agent.handle);
  return (
    <Loaded query={links}>
      {(items) =>
        items.length === 0 ? (
          <Empty icon={TbLink} title="No links">
            A link acts as a guest. Give each party its own, under{' '}
            <Anchor component={Link} to="/people" inherit underline="always">
              Members and guests
            </Anchor>
            .
          </Empty>
        ) : (
          <DataTable label="Links" columns={['Name', 'Guest', 'Made', 'Expires', 'Last used', '']}>
            {items.map(({ id, name, guest, ...life }) => (
              <Table.Tr key={id}>
                <Table.Td className="foreign">{name}</Table.Td>
                <Table.Td>
                  @{guest}
                  {!letsOutsiderWrite(agent, guest) && (
                    <Text size="xs" c="var(--mantine-color-error)">
                      May not write
                    </Text>
                  )}
                </Table.Td>
                <LifeCells {...life} />
                <Table.Td>
                  <Group gap="xs" justify="flex-end" wrap="nowrap" miw="max-content">
                    <AllowButton agent={agent} handle={guest} />
                    <RevokeButton what="link" id={id} name={name} />
                  </Group>
                </Table.Td>
              </Table.Tr>
            ))}
          </DataTable>
        )
      }
    </Loaded>
  );
}

export function Links({ agent, onCreated }: LinksProps) {
  const guests = useGuests();
  return (
    <Section
      title="Links"
      description="An address with a secret in it, for clients that cannot send a token. It works at this agent only."
      flush
    >
      <Loaded query={guests}>
        {(items) =>
          items.length > 0 && (
            <LinkForm agent={agent} guests={items.map(({ handle }) => handle)} onCreated={onCreated} />
          )
        }
      </Loaded>
      <LinkTable agent={agent} />
    </Section>
  );
}
