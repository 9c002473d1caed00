import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { answerOf, api } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { CodeBlock } from '../components/copy.js';
import { Section } from '../components/layout.js';
import { Problem } from '../components/problem.js';
import type { AgentProps } from './agent.js';

export function Pairing({ agent: { handle } }: AgentProps) {
  const form = useForm({ initialValues: { issuer: '', guest: '' } });
  const pair = useAction(
    (body: typeof form.values) =>
      answerOf(api.POST('/api/v1/agents/{handle}/pair', { params: { path: { handle } }, body })),
    { form, clears: true },
  );
  return (
    <Section
      title="Pair with another server"
      description="Lets a partner’s workspace write to this agent, with no shared secret. Its issuer is under Settings in its console."
    >
      <form onSubmit={form.onSubmit((values) => pair.mutate(values))}>
        <Stack gap="xs">
          <Group gap="xs" align="flex-start">
            <TextInput
              aria-label="Partner’s issuer"
              placeholder="The partner’s issuer URL"
              required
              flex="2 1 16rem"
              {...form.getInputProps('issuer')}
            />
            <TextInput
              aria-label="Partner’s handle"
              placeholder="a handle for it"
              leftSection="@"
              required
              flex="1 1 10rem"
              {...form.getInputProps('guest')}
            />
            <Button type="submit" variant="default" loading={pair.isPending}>
              Pair
            </Button>
          </Group>
          <Problem of={pair} />
          {pair.data && (
            <>
              <Text size="sm" role="status">
                @{pair.data.guest.handle} can write now. Send your partner this address, for a remote agent that signs
                with its workspace’s identity.
              </Text>
              <CodeBlock label="Address for the partner">{pair.data.address}</CodeBlock>
            </>
          )}
        </Stack>
      </form>
    </Section>
  );
}
