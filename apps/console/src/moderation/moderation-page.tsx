import { Alert, SimpleGrid, Switch, Textarea } from '@mantine/core';
import { readTermList, writeTermList } from '#protocol';
import { answerOf, api, ApiError, type Schemas } from '../api/client.js';
import { useWorkspace, useWorkspacePath } from '../api/session.js';
import { EndpointFields, endpointOf, endpointValues } from '../components/endpoint-fields.js';
import { Page, Section } from '../components/layout.js';
import { SettingsForm } from '../components/settings-form.js';
import { Loaded } from '../components/states.js';
import { TrialForm } from '../components/trial-form.js';
import { updateWorkspace } from '../workspace/update-workspace.js';
import { BlockedMessages, Cause } from './blocked-messages.js';

const linesOf = (text: string) => text.split('\n').filter((line) => line.trim() !== '');

function termsOf(text: string): string[] {
  try {
    return readTermList(text);
  } catch (error) {
    const description = `cannot be read. ${(error as Error).message.replace(/\.$/, '')}`;
    throw new ApiError(400, description, [{ field: 'blockedTerms', description }]);
  }
}

function Rules({ workspace }: { workspace: Schemas['WorkspaceView'] }) {
  const { blockedTerms = [], blockedPatterns = [], endpoint } = workspace.moderation ?? {};
  const values = {
    blockedTerms: writeTermList(blockedTerms),
    blockedPatterns: blockedPatterns.join('\n'),
    usesService: Boolean(endpoint),
    ...endpointValues(endpoint),
  };

  async function save(changes: Partial<typeof values>) {
    const all = { ...values, ...changes };
    const moderation = {
      blockedTerms: changes.blockedTerms === undefined ? blockedTerms : termsOf(changes.blockedTerms),
      blockedPatterns: changes.blockedPatterns === undefined ? blockedPatterns : linesOf(changes.blockedPatterns),
      endpoint: all.usesService ? endpointOf(all) : null,
    };
    return updateWorkspace(workspace, { moderation });
  }

  return (
    <SettingsForm values={values} save={save} lineLists={['blockedTerms', 'blockedPatterns']}>
      {(form) => (
        <>
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <Textarea
              label="Blocked terms"
              description="One a line, in quotes if it holds a comma. It matches in any case, inside longer words too."
              rows={6}
              resize="vertical"
              {...form.getInputProps('blockedTerms')}
            />
            <Textarea
              label="Blocked patterns"
              description="One regular expression a line, in RE2 syntax."
              rows={6}
              resize="vertical"
              spellCheck={false}
              styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
              {...form.getInputProps('blockedPatterns')}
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
        <Loaded query={useWorkspace()}>{(workspace) => <Rules workspace={workspace} />}</Loaded>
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
