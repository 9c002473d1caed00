import { Button, Group } from '@mantine/core';
import { useForm } from '@mantine/form';
import { answerOf, api } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { Section } from '../components/layout.js';
import { Problem } from '../components/problem.js';
import { CurrentPasswordInput } from './door.js';
import { leaveForProvider } from './sso.js';

export function LinkSso() {
  const form = useForm({ initialValues: { currentPassword: '' } });
  const link = useAction(() => answerOf(api.POST('/api/v1/account/sso', { body: form.values })), {
    form,
    onDone: (begun) => leaveForProvider(begun),
  });
  return (
    <Section
      title="Single sign-on"
      description="It takes your password’s place in all your workspaces, and signs you out everywhere else. Your tokens stay."
    >
      <form onSubmit={form.onSubmit(() => link.mutate())}>
        <Group align="flex-end" gap="xs">
          <CurrentPasswordInput label="Your password" flex="1 1 14rem" {...form.getInputProps('currentPassword')} />
          <Button type="submit" loading={link.isPending}>
            Switch to single sign-on
          </Button>
        </Group>
        <Problem of={link} mt="xs" />
      </form>
    </Section>
  );
}
