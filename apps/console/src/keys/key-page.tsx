import { Button } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useNavigate, useParams } from 'react-router';
import { answerOf, api, unlessChanged } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { useAction } from '../api/use-action.js';
import { countMemory } from '../components/counters.js';
import { confirmFirst } from '../components/dialogs.js';
import { Page, Section } from '../components/layout.js';
import { count } from '../components/numbers.js';
import { SettingsForm } from '../components/settings-form.js';
import { Loaded } from '../components/states.js';
import { When } from '../components/time.js';
import { UsageChart } from '../components/usage-chart.js';
import { FirstCall } from './first-call.js';
import { type ApiKey, KeyFields, type KeyValues } from './key-fields.js';
import { KeyMemory } from './key-memory.js';
import { KeyStanding } from './key-standing.js';
import { RotateKey } from './rotate-key.js';

function Summary({ of: { graceEndsAt, createdBy, usedToday, dailyBudget } }: { of: ApiKey }) {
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
    amount: () => countMemory(id),
  };
  const forgetting = {
    title: 'Change what the agent remembers?',
    consequence: 'What it remembers of this key’s calls so far is erased.',
    verb: 'Erase and save',
    amount: () => countMemory(id),
  };
  return (
    <Page
      title={name}
      description={<Summary of={key} />}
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
      <KeyStanding of={key} />
      <Section title="The last 30 days">
        <Loaded query={usage}>
          {({ days }) => <UsageChart days={days} field="invokes" label="Invokes" budget={dailyBudget} />}
        </Loaded>
      </Section>
      {!revokedAt && (
        <>
          <Section title="Call it">
            <FirstCall of={key} />
          </Section>
          <Section title="Settings">
            <SettingsForm<KeyValues>
              values={{ name, agents, tier, scopes, ratePerMinute, dailyBudget, continuity, expiresAt }}
              question={(changes) => (changes.continuity && continuity !== 'none' ? forgetting : undefined)}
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
