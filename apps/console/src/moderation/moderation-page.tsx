import { Alert, SimpleGrid, Switch, Textarea } from '@mantine/core';
import { readTermList, writeTermList } from '#protocol';
import { answerOf, api, type Schemas } from '../api/client.js';
import { useWorkspace, useWorkspacePath } from '../api/session.js';
import {
  EndpointFields,
  endpointOf,
  endpointValues,
  KEY_CLEARED,
  withFieldsUnder,
} from '../components/endpoint-fields.js';
import { Page, Section } from '../components/layout.js';
import { SettingsForm } from '../components/settings-form.js';
import { Loaded } from '../components/states.js';
import { TrialForm } from '../components/trial-form.js';
import { updateWorkspace } from '../workspace/update-workspace.js';
import { BlockedMessages, Cause } from './blocked-messages.js';

const linesOf = (text: string) => text.split('\n').filter((line) => line.trim() !== '');

function Rules({ slug, saved }: { slug: string; saved: Schemas['ModerationSettings'] }) {
  const { blockedTerms = [], blockedPatterns = [], endpoint } = saved;
  const values = {
    terms: writeTermList(blockedTerms),
    patterns: blockedPatterns.join('\n'),
    usesService: Boolean(endpoint),
    ...endpointValues(endpoint),
  };

  async function save(changes: Partial<typeof values>) {
    const all = { ...values, ...changes };
    const moderation = {
      blockedTerms: changes.terms === undefined ? blockedTerms : readTermList(changes.terms),
      blockedPatterns: changes.patterns === undefined ? blockedPatterns : linesOf(changes.patterns),
      endpoint: all.usesService ? endpointOf(all) : null,
    };
    return withFieldsUnder('moderation.endpoint', updateWorkspace(slug, { moderation }));
  }

  return (
    <SettingsForm values={values} save={save} afterSave={KEY_CLEARED}>
      {(form) => (
        <>
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <Textarea
              label="Blocked terms"
              description="One a line, in quotes if it holds a comma. It matches in any case, inside longer words too."
              rows={6}
              resize="vertical"
              {...form.getInputProps('terms')}
            />
            <Textarea
              label="Blocked patterns"
              description="One regular expression a line, in RE2 syntax."
              rows={6}
              resize="vertical"
              spellCheck={false}
              styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
              {...form.getInputProps('patterns')}
            />
          </SimpleGrid>
          <Switch
            label="Also ask a moderation service"
            description="An OpenAI-compatible one. While it is away, nothing passes."
            {...form.getInputProps('usesService', { type: 'checkbox' })}
          />
          {form.getValues().usesService && (
            <EndpointFields form={form} saved={endpoint} exampleModel="omni-moderation-latest" />
          )}
        </>
      )}
    </SettingsForm>
  );
}

export function ModerationPage() {
  const path = useWorkspacePath();
  return (
    <Page
      title="Moderation"
      description="Checks what comes from outside and what goes outside. Even with no rules, a Restante token never goes outside."
      narrow
    >
      <Section title="Rules">
        <Loaded query={useWorkspace()}>
          {({ slug, moderation = {} }) => <Rules slug={slug} saved={moderation} />}
        </Loaded>
      </Section>
      <Section title="Try the saved rules">
        <TrialForm
          label="Text to try"
          run={(text) =>
            answerOf(api.POST('/api/v1/workspaces/{slug}/moderation/test', { params: { path }, body: { text } }))
          }
        >
          {({ blocked, rule, matched, problem }) => (
            <Alert color={blocked ? 'red' : 'teal'} className="foreign">
              {rule ? <Cause rule={rule} matched={matched} /> : (problem ?? 'It passes.')}
            </Alert>
          )}
        </TrialForm>
      </Section>
      <BlockedMessages />
    </Page>
  );
}
