import { Button, Group, Table, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { TbTicket } from 'react-icons/tb';
import { ANY_SUBJECT } from '#protocol';
import { answerOf, api } from '../api/client.js';
import { useGuests, useWorkspacePath } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { countGuest } from '../components/counters.js';
import { ConfirmButton } from '../components/dialogs.js';
import { DataTable, Section } from '../components/layout.js';
import { Problem } from '../components/problem.js';
import { Empty, Loaded } from '../components/states.js';
import { When } from '../components/time.js';
import { IdentityButton } from './identity-button.js';
import { TokensButton } from './tokens-button.js';

export function Guests() {
  const path = useWorkspacePath();
  const guests = useGuests();
  const form = useForm({ initialValues: { handle: '' } });
  const create = useAction(
    () => answerOf(api.POST('/api/v1/workspaces/{slug}/guests', { params: { path }, body: form.values })),
    {
      form,
      clears: true,
    },
  );
  const remove = useAction((handle: string) =>
    answerOf(api.DELETE('/api/v1/guests/{handle}', { params: { path: { handle } } })),
  );
  const consequence = 'Its tokens, links and identity stop working, and it leaves every list.';
  return (
    <Section
      title="Guests"
      description="A partner’s credential: a handle with tokens or an identity, and no inbox and no rights here."
      flush
    >
      <form onSubmit={form.onSubmit(() => create.mutate())}>
        <Group px="md" py="xs" gap="xs" align="flex-start">
          <TextInput
            aria-label="Guest’s handle"
            placeholder="handle"
            leftSection="@"
            required
            flex={1}
            maw={320}
            {...form.getInputProps('handle')}
          />
          <Button type="submit" variant="default" loading={create.isPending}>
            Add guest
          </Button>
        </Group>
        <Problem of={create} px="md" pb="xs" />
      </form>
      <Loaded query={guests}>
        {(items) =>
          items.length === 0 ? (
            <Empty icon={TbTicket} title="No guests">
              Add one for a partner, give it a token or an identity, then list its handle on an agent’s Access tab.
            </Empty>
          ) : (
            <DataTable label="Guests" columns={['Handle', 'Identity', 'Added', '']}>
              {items.map((guest) => {
                const { handle, identity, createdAt } = guest;
                return (
                  <Table.Tr key={handle}>
                    <Table.Td fw={500}>@{handle}</Table.Td>
                    <Table.Td className="foreign">
                      {identity ? (
                        <div>
                          {identity.subject === ANY_SUBJECT ? 'Any subject' : identity.subject}
                          <Text size="xs" c="dimmed">
                            {identity.issuer}
                          </Text>
                        </div>
                      ) : (
                        'None'
                      )}
                    </Table.Td>
                    <Table.Td>
                      <When at={createdAt} />
                    </Table.Td>
                    <Table.Td>
                      <Group gap="xs" justify="flex-end" wrap="nowrap" miw="max-content">
                        <IdentityButton guest={guest} />
                        <TokensButton
                          kind="guest"
                          holder={handle}
                          name={`@${handle}`}
                          purpose="The partner sends it with each message."
                        />
                        <ConfirmButton
                          aria-label={`Delete @${handle}`}
                          question={{
                            title: `Delete @${handle}?`,
                            consequence,
                            verb: 'Delete',
                            amount: () => countGuest(path.slug, handle),
                          }}
                          onConfirm={() => remove.mutate(handle)}
                        >
                          Delete
                        </ConfirmButton>
                      </Group>
                    </Table.Td>
                  </Table.Tr>
                );
              })}
            </DataTable>
          )
        }
      </Loaded>
    </Section>
  );
}
