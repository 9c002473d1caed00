import { Button, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useNavigate, useParams } from 'react-router';
import { answerOf, api, unlessChanged } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { useAction } from '../api/use-action.js';
import { CodeBlock } from '../components/copy.js';
import { confirmFirst } from '../components/dialogs.js';
import { hasExpired } from '../components/expiry.js';
import { Page, Section } from '../components/layout.js';
import { SettingsForm } from '../components/settings-form.js';
import { Loaded } from '../components/states.js';
import { count, When } from '../components/time.js';
import { UsageChart } from '../components/usage-chart.js';
import { type ApiKey, KeyFields, type KeyValues, useInvocableAgents } from './key-fields.js';
import { KeyMemory } from './key-memory.js';
import { RotateKey } from './rotate-key.js';

function FirstCall({ of: { agents } }: { of: ApiKey }) {
  const agent = useInvocableAgents().data?.find(({ handle }) => agents.includes('*') || agents.includes(handle));
  if (!agent) return null;
  const base = agent.address.slice(0, -`/a/${agent.handle}`.length);
  return (
    <Section title="Call it">
      <CodeBlock label="the curl command">
        {`curl ${base}/v1/agents/${agent.handle}/complete \\\n  -H "X-API-Key: $API_KEY" -d '{"input": "Hello"}'`}
      </CodeBlock>
      <Text size="sm" c="dimmed" mt="sm" className="foreign">
        An A2A client starts from {base}/a2a/agents/{agent.handle}/ and sends the same header.
      </Text>
    </Section>
  );
}

function Standing({ of: { revokedAt, expiresAt, graceEndsAt, createdBy, usedToday, dailyBudget } }: { of: ApiKey }) {
  if (revokedAt) return 'This API key is revoked.';
  if (hasExpired(expiresAt)) return 'This API key has expired. Rotate it, or give it a later date.';
  return (
    <>
      An API key{createdBy && ` made by ${createdBy.name}`}. Today it has used {count(usedToday)} of{' '}
      {count(dailyBudget)} invokes.
      {graceEndsAt && (
        <>
          {' '}
          Its old secret stops working <When at={graceEndsAt} />.
        </>
      )}
    </>
  );
}

function KeyDetails({ of: key }: { of: ApiKey }) {
  const navigate = useNavigate();
  const { id, name, agents, tier, scopes, ratePerMinute, dailyBudget, continuity, expiresAt, revokedAt } = key;
  const params = { path: { id } };
  const usage = useQuery({
    queryKey: ['key usage', id],
    queryFn: () => answerOf(api.GET('/api/v1/api-keys/{id}/usage', { params })),
    refetchInterval: CALM_MS,
  });
  const revoke = useAction(() => answerOf(api.DELETE('/api/v1/api-keys/{id}', { params })), {
    done: 'The key is revoked',
    onDone: () => void navigate('/keys'),
  });
  const question = {
    title: 'Revoke this key?',
    consequence: 'Whatever uses it is refused from now on, and its memory is erased.',
    verb: 'Revoke',
  };
  return (
    <Page
      title={name}
      description={<Standing of={key} />}
      narrow
      actions={
        !revokedAt && (
          <>
            <RotateKey of={key} />
            <Button variant="default" onClick={() => confirmFirst(question, () => revoke.mutate())}>
              Revoke key
            </Button>
          </>
        )
      }
    >
      <Section title="The last 30 days">
        <Loaded query={usage}>
          {({ days }) => <UsageChart days={days} field="invokes" label="Invokes" budget={dailyBudget} />}
        </Loaded>
      </Section>
      {!revokedAt && (
        <>
          <FirstCall of={key} />
          <Section title="Settings">
            <SettingsForm<KeyValues>
              values={{ name, agents, tier, scopes, ratePerMinute, dailyBudget, continuity, expiresAt }}
              save={(changes) =>
                answerOf(api.PATCH('/api/v1/api-keys/{id}', { params, body: unlessChanged(key, changes) }))
              }
            >
              {(form) => <KeyFields form={form} />}
            </SettingsForm>
          </Section>
          <KeyMemory of={key} />
        </>
      )}
    </Page>
  );
}

export function KeyPage() {
  const { id = '' } = useParams();
  const query = useQuery({
    queryKey: ['key', id],
    queryFn: () => answerOf(api.GET('/api/v1/api-keys/{id}', { params: { path: { id } } })),
    refetchInterval: CALM_MS,
  });
  return <Loaded query={query}>{(key) => <KeyDetails key={key.id} of={key} />}</Loaded>;
}
