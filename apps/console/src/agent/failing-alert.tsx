import { Alert, Button, Group, Text } from '@mantine/core';
import { answerOf, api } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { reasonInWords } from '../components/reasons.js';
import { When } from '../components/time.js';
import { type AgentProps, useAgentStatus } from './agent.js';

export function FailingAlert({ agent }: AgentProps) {
  const failing = useAgentStatus(agent).data?.failing;
  const params = { path: { handle: agent.handle } };
  const retry = useAction(() => answerOf(api.POST('/api/v1/agents/{handle}/retry', { params })), {
    done: 'Its mail is offered again',
  });
  if (!failing) return null;
  return (
    <Alert color="red" mt="sm" py="xs" title="This agent is failing. Its mail is kept.">
      <Group justify="space-between" align="flex-end" gap="xs">
        <div style={{ flex: '1 1 16rem', minWidth: 0 }}>
          <Text size="sm" lineClamp={3} className="foreign">
            {failing.detail ?? reasonInWords(failing.reason)}
          </Text>
          <Text size="sm">
            It first failed <When at={failing.since} />.{' '}
            {failing.nextTryAt ? (
              <>
                Next try: <When at={failing.nextTryAt} />.
              </>
            ) : (
              'Nothing is tried again by itself.'
            )}
          </Text>
        </div>
        <Button size="xs" variant="default" loading={retry.isPending} onClick={() => retry.mutate()}>
          Try again now
        </Button>
      </Group>
    </Alert>
  );
}
