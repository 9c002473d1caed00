import { Box, Button, Checkbox, Group, SimpleGrid } from '@mantine/core';
import { useForm } from '@mantine/form';
import { answerOf, api, type Schemas } from '../api/client.js';
import { useAccount, useMe } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { Amount, useAmount } from '../components/amount.js';
import { countTokensOf } from '../components/counters.js';
import { Section } from '../components/layout.js';
import { Problem } from '../components/problem.js';
import { CurrentPasswordInput, NewPasswordInput } from './door.js';

export function ChangePassword() {
  const me = useMe();
  const others = useAccount().memberships.filter(({ id }) => id !== me.id);
  const form = useForm({ initialValues: { currentPassword: '', password: '', keepTokens: false } });
  const change = useAction((body: Schemas['ChangePassword']) => answerOf(api.PUT('/api/v1/me/password', { body })), {
    done: 'Your password is changed',
    clears: true,
    form,
  });
  const counting = useAmount(() => countTokensOf(me.id, true));
  return (
    <Section
      title="Password"
      description="Changing it signs you out everywhere else, and ends your tokens, your unused invitations and the agents’ tokens that you made."
    >
      <form onSubmit={form.onSubmit((values) => change.mutate(values))}>
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          <CurrentPasswordInput {...form.getInputProps('currentPassword')} />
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
          <Box mt="xs" fz="sm">
            <Amount of={counting} />
            {others.length > 0 &&
              `That counts ${me.workspace} alone. Any in ${others.map(({ workspace }) => workspace).join(', ')} end too.`}
          </Box>
        )}
        <Problem of={change} mt="md" />
      </form>
    </Section>
  );
}
