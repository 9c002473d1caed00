import { SimpleGrid, Switch, TextInput } from '@mantine/core';
import { answerOf, api, type Schemas } from '../api/client.js';
import { openWorkspace } from '../api/place.js';
import { useAccount, useMe, useWorkspace, useWorkspacePath } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { countWorkspace } from '../components/counters.js';
import { DeleteSection } from '../components/delete-section.js';
import { Page, Section } from '../components/layout.js';
import { SettingsForm, WholeInput } from '../components/settings-form.js';
import { Loaded } from '../components/states.js';
import { QuotaUse } from '../files/quota-use.js';
import { ConfigDownload } from './config-download.js';
import { IdentitySection } from './identity-section.js';
import { updateWorkspace } from './update-workspace.js';

const settingsOf = ({ name, maxHops, externalAgentInvokeEnabled }: Schemas['WorkspaceView']) => ({
  name,
  maxHops,
  externalAgentInvokeEnabled,
});

export function WorkspaceSettingsPage() {
  const me = useMe();
  const path = useWorkspacePath();
  const { memberships, mayCreateWorkspaces } = useAccount();
  const isLast = memberships.length === 1 && !mayCreateWorkspaces;
  const deletion = useAction(async () => {
    await answerOf(api.DELETE('/api/v1/workspaces/{slug}', { params: { path } }));
    await openWorkspace(undefined);
  });
  return (
    <Page title="Settings" description={`These hold for every agent of ${me.workspace}.`} narrow>
      <Section title="Workspace">
        <Loaded query={useWorkspace()}>
          {(workspace) => (
            <SettingsForm values={settingsOf(workspace)} save={(changes) => updateWorkspace(workspace, changes)}>
              {(form) => (
                <>
                  <SimpleGrid cols={{ base: 1, sm: 2 }}>
                    <TextInput label="Name" {...form.getInputProps('name')} />
                    <WholeInput
                      label="Longest chain, in hops"
                      description="Stops agents that keep passing a task on."
                      {...form.getInputProps('maxHops')}
                    />
                  </SimpleGrid>
                  <Switch
                    label="Allow invokes by API key"
                    description="Off refuses every invoke, whatever the key."
                    {...form.getInputProps('externalAgentInvokeEnabled', { type: 'checkbox' })}
                  />
                </>
              )}
            </SettingsForm>
          )}
        </Loaded>
      </Section>
      <IdentitySection />
      <QuotaUse />
      <ConfigDownload />
      {me.role === 'owner' && (
        <DeleteSection
          what="workspace"
          name={me.workspace}
          consequence={`Its open tasks fail, and its agents, members and messages are erased.${isLast ? ' It is your only workspace, so you will need an invitation to come back.' : ''}`}
          amount={() => countWorkspace(me.workspace)}
          deletion={deletion}
        />
      )}
    </Page>
  );
}
