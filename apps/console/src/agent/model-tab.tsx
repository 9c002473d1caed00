import { Alert, SimpleGrid, Text, Textarea } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { answerOf, api } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { useAction } from '../api/use-action.js';
import { ConfirmButton } from '../components/dialogs.js';
import { EndpointFields, endpointOf, endpointValues } from '../components/endpoint-fields.js';
import { Column, Section } from '../components/layout.js';
import { count } from '../components/numbers.js';
import { SettingsForm, WholeInput } from '../components/settings-form.js';
import { Loaded } from '../components/states.js';
import { duration } from '../components/time.js';
import { TrialForm } from '../components/trial-form.js';
import { UsageChart } from '../components/usage-chart.js';
import { DeliveryTable, useDeliveries } from '../deliveries/delivery-table.js';
import { type AgentProps, updateAgent } from './agent.js';

function ModelSettings({ agent }: AgentProps) {
  const { instructions = '', concurrency = 8, timeoutSeconds = 120, maxOutputTokens = null } = agent.hosted ?? {};
  const values = { ...endpointValues(agent.hosted), instructions, concurrency, timeoutSeconds, maxOutputTokens };
  const removal = useAction(() => updateAgent(agent, { hosted: null }), { done: 'The model is removed' });
  const question = {
    title: 'Remove the model?',
    consequence: 'Its settings and key are erased, and messages wait in the inbox again.',
    verb: 'Remove',
  };

  function save(changes: Partial<typeof values>) {
    const all = { ...values, ...changes };
    const limits = {
      concurrency: all.concurrency,
      timeoutSeconds: all.timeoutSeconds,
      maxOutputTokens: all.maxOutputTokens,
    };
    const hosted = { ...endpointOf(all), instructions: all.instructions, ...limits };
    return updateAgent(agent, { hosted });
  }

  return (
    <Section
      title="Hosted model"
      description="With a model, the server answers this agent's inbox itself. Any OpenAI-compatible service will do: OpenAI, Ollama, vLLM, llama.cpp."
      actions={
        agent.hosted && (
          <ConfirmButton question={question} onConfirm={() => removal.mutate()}>
            Remove model
          </ConfirmButton>
        )
      }
    >
      <SettingsForm values={values} save={save}>
        {(form) => (
          <>
            <EndpointFields form={form} saved={agent.hosted} exampleModel="gpt-4o-mini" />
            <Textarea
              label="Instructions"
              description="The model's system message. Callers can talk a model into repeating it, so keep secrets out."
              autosize
              minRows={4}
              maxRows={20}
              {...form.getInputProps('instructions')}
            />
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              <WholeInput
                label="Calls at once"
                description="The rest wait their turn."
                {...form.getInputProps('concurrency')}
              />
              <WholeInput
                label="Timeout, in seconds"
                description="How long the model may stay silent."
                {...form.getInputProps('timeoutSeconds')}
              />
              <WholeInput
                label="Output cap, in tokens"
                description="A reply that reaches it is not passed on."
                placeholder="The service's own"
                {...form.getInputProps('maxOutputTokens')}
              />
            </SimpleGrid>
          </>
        )}
      </SettingsForm>
    </Section>
  );
}

function FailedCalls({ handle }: { handle: string }) {
  const items = useDeliveries({ agent: handle, kind: 'hosted', status: 'failed' }, undefined, 5).data?.items ?? [];
  if (items.length === 0) return null;
  return (
    <Section title="The latest failed calls" description="The test call is not among them.">
      <DeliveryTable items={items} />
    </Section>
  );
}

function ModelInUse({ agent: { handle } }: AgentProps) {
  const params = { path: { handle } };
  const usage = useQuery({
    queryKey: ['model usage', handle],
    queryFn: () => answerOf(api.GET('/api/v1/agents/{handle}/hosted/usage', { params })),
    refetchInterval: CALM_MS,
  });
  return (
    <>
      <Section title="Test call" description="One call with the saved settings. It does not go through the inbox.">
        <TrialForm
          label="Test message"
          initialText="Introduce yourself in one sentence."
          run={(text) => answerOf(api.POST('/api/v1/agents/{handle}/hosted/test', { params, body: { text } }))}
        >
          {({ ok, text, problem, durationMs }) => (
            <Alert color={ok ? 'teal' : 'red'} title={ok ? `Answered in ${duration(durationMs / 1000)}` : 'No answer'}>
              <Text size="sm" className="foreign">
                {text ?? problem}
              </Text>
            </Alert>
          )}
        </TrialForm>
      </Section>
      <Section title="The last 30 days">
        <Loaded query={usage}>
          {({ days }) => (
            <>
              <UsageChart days={days} field="calls" label="Calls" />
              <Text size="sm" c="dimmed" mt="md">
                Calls that gave no answer: {count(days.reduce((sum, day) => sum + day.failures, 0))}
              </Text>
            </>
          )}
        </Loaded>
      </Section>
      <FailedCalls handle={handle} />
    </>
  );
}

export function ModelTab({ agent }: AgentProps) {
  return (
    <Column narrow>
      <ModelSettings agent={agent} />
      {agent.hosted && <ModelInUse agent={agent} />}
    </Column>
  );
}
