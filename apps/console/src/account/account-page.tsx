import { Box, Button, Checkbox, Group, PasswordInput, SimpleGrid } from '@mantine/core';
import { useForm } from '@mantine/form';
import { answerOf, api, type Schemas } from '../api/client.js';
import { useMe } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { Amount, useAmount } from '../components/amount.js';
import { countTokensOf } from '../components/counters.js';
import { Credentials } from '../components/credentials.js';
import { Page, Section } from '../components/layout.js';
import { Problem } from '../components/problem.js';
import { Tokens } from '../components/tokens.js';
import { NewPasswordInput } from './door.js';

export function AccountPage() {
  const me = useMe();
  const form = useForm({ initialValues: { currentPassword: '', password: '', keepTokens: false } });
  const change = useAction((body: Schemas['ChangePassword']) => answerOf(api.PUT('/api/v1/me/password', { body })), {
    done: 'Your password is changed',
    clears: true,
    form,
  });
  const counting = useAmount(() => countTokensOf(me.id, true));
  return (
    <Page title="Your account" description={`${me.email}, ${me.role} of ${me.workspace}`} narrow>
      <Section
        title="Password"
        description="Changing it signs you out everywhere else, and ends your tokens, your unused invitations and the agents’ tokens that you made."
      >
        <form onSubmit={form.onSubmit((values) => change.mutate(values))}>
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <PasswordInput
              label="Current password"
              autoComplete="current-password"
              required
              withAsterisk={false}
              {...form.getInputProps('currentPassword')}
            />
            <NewPasswordInput label="New password" {...form.getInputProps('password')} />
          </SimpleGrid>
          <Group justify="space-between" mt="md">
            <Checkbox
              label="Keep my tokens and invitations: nobody else knew my password"
              {...form.getInputProps('keepTokens', { type: 'checkbox' })}
            />
            <Button type="submit" loading={change.isPending}>
              Change password
            </Button>
          </Group>
          {!form.values.keepTokens && (
            <Box mt="xs">
              <Amount of={counting} />
            </Box>
          )}
          <Problem of={change} mt="md" />
        </form>
      </Section>
      <Section title="Your tokens" description="For the command line, scripts and A2A clients." flush>
        <Tokens kind="member" holder={me.id} purpose="A token acts as you, with your role." />
      </Section>
      {me.role !== 'member' && (
        <Credentials
          title="Made for others"
          description="For agents, guests and programs. Revoke any that you did not make yourself."
          filter={{ createdBy: me.id }}
        />
      )}
    </Page>
  );
}
