import { Text } from '@mantine/core';
import { useAction } from '../api/use-action.js';
import { ConfirmButton } from '../components/dialogs.js';
import { Column, Section } from '../components/layout.js';
import { SettingsForm } from '../components/settings-form.js';
import { type AgentProps, updateAgent } from './agent.js';
import { RemoteFields } from './remote-fields.js';
import { remoteOf, remoteValues } from './remote-values.js';

const ABOUT_STOPPING = {
  title: 'Stop relaying?',
  consequence: 'Its address and secret are erased. Open tasks come back to the inbox here, and are not canceled there.',
  verb: 'Stop',
};

const ABOUT_MOVING = {
  title: 'Relay to another address?',
  consequence: 'Open tasks are sent again to the new address, and are not canceled at the old one.',
  verb: 'Change it',
};

export function RemoteTab({ agent }: AgentProps) {
  const values = remoteValues(agent.remote);
  const removal = useAction(() => updateAgent(agent, { remote: null }), { done: 'It is no longer relayed' });
  return (
    <Column narrow>
      <Section
        title="Remote agent"
        description="With an address here, the server relays this inbox to an agent on another server. Mail waits while that is away."
        actions={
          agent.remote && (
            <ConfirmButton question={ABOUT_STOPPING} onConfirm={() => removal.mutate()}>
              Stop relaying
            </ConfirmButton>
          )
        }
      >
        {agent.hosted ? (
          <Text size="sm">A model answers for this agent. Remove the model first.</Text>
        ) : (
          <SettingsForm
            values={values}
            save={(changes) => updateAgent(agent, { remote: remoteOf({ ...values, ...changes }) })}
            question={({ url }) => (agent.remote && url !== undefined ? ABOUT_MOVING : undefined)}
          >
            {(form) => <RemoteFields form={form} saved={agent.remote} />}
          </SettingsForm>
        )}
      </Section>
    </Column>
  );
}
