import { Alert, Radio, SimpleGrid, Stack, Switch, TagsInput } from '@mantine/core';
import { TbWorld } from 'react-icons/tb';
import { Column, Section } from '../components/layout.js';
import { LimitUse } from '../components/limit-use.js';
import { SettingsForm, WholeInput } from '../components/settings-form.js';
import { Loaded } from '../components/states.js';
import { type Agent, type AgentProps, updateAgent, useAgentStatus } from './agent.js';
import { BlockedSenders } from './blocked-senders.js';
import { Pairing } from './pairing.js';

function WhoCanWrite({ agent }: AgentProps) {
  const { whoCanWrite, allowedHandles, discoverable } = agent;
  // The list is out of sight under "Only the team", and a mistake in it must not keep the agent open.
  const save = (changes: Partial<Pick<Agent, 'whoCanWrite' | 'allowedHandles' | 'discoverable'>>) =>
    updateAgent(agent, (changes.whoCanWrite ?? whoCanWrite) === 'team' ? { whoCanWrite: 'team' } : changes);
  return (
    <Section title="Who can write" description="The members and agents of this workspace always can.">
      <SettingsForm values={{ whoCanWrite, allowedHandles, discoverable }} save={save}>
        {(form) => (
          <>
            <Radio.Group aria-label="Who can write" {...form.getInputProps('whoCanWrite')}>
              <Stack gap="sm">
                <Radio value="team" label="Only the team" description="Others cannot even read its card." />
                <Radio
                  value="listed"
                  label="The team and a list"
                  description="Guests, and agents of other workspaces, by their handles."
                />
                <Radio
                  value="anyone"
                  label="Anyone"
                  description="Whoever knows the address, with or without a token."
                />
              </Stack>
            </Radio.Group>
            {form.values.whoCanWrite !== 'team' && (
              <TagsInput
                label="Listed handles"
                description={
                  form.values.whoCanWrite === 'anyone' &&
                  'A fifth of the hourly limit is kept for these, so that strangers cannot lock them out.'
                }
                placeholder="Type a handle, then Enter"
                splitChars={[',', ' ', '\n']}
                maxTags={200}
                {...form.getInputProps('allowedHandles')}
              />
            )}
            {form.values.whoCanWrite === 'anyone' && (
              <Switch
                label="Show it in the directory"
                description="Everybody can then find its address, description and skills, also without a token."
                {...form.getInputProps('discoverable', { type: 'checkbox' })}
              />
            )}
            {form.values.whoCanWrite === 'anyone' && (
              <Alert color="orange" icon={<TbWorld size={20} />}>
                Strangers can put text in front of this agent. It is marked as from outside, but give the agent no tool
                or file that a stranger may not have.
              </Alert>
            )}
          </>
        )}
      </SettingsForm>
    </Section>
  );
}

function Origins({ agent }: AgentProps) {
  const { allowedOrigins } = agent;
  return (
    <Section title="Calls from web pages" description="A page of any other site is refused. Programs are not affected.">
      <SettingsForm values={{ allowedOrigins }} save={(changes) => updateAgent(agent, changes)}>
        {(form) => (
          <TagsInput
            label="Allowed origins"
            description="Such as https://app.example.com, or * for every site. Who can write still applies."
            placeholder="Type an origin, then Enter"
            splitChars={[',', ' ', '\n']}
            maxTags={50}
            {...form.getInputProps('allowedOrigins')}
          />
        )}
      </SettingsForm>
    </Section>
  );
}

function Relaying({ agent }: AgentProps) {
  const { trustedRelay } = agent;
  return (
    <Section
      title="Passing outside text on"
      description="What this agent sends for an outside task, or on an outside answer, reaches its team marked as from outside."
    >
      <SettingsForm values={{ trustedRelay }} save={(changes) => updateAgent(agent, changes)}>
        {(form) => (
          <Switch
            label="Trusted relay"
            description="Count it as from the team instead. For an agent that vets or rewrites what it passes on."
            {...form.getInputProps('trustedRelay', { type: 'checkbox' })}
          />
        )}
      </SettingsForm>
    </Section>
  );
}

function Limits({ agent }: AgentProps) {
  const { hourlyLimit, senderHourlyLimit, teamHourlyLimit } = agent;
  const status = useAgentStatus(agent);
  const kept =
    agent.whoCanWrite === 'anyone' && agent.allowedHandles.length > 0 ? Math.floor((hourlyLimit ?? 0) / 5) : 0;
  return (
    <Section
      title="Hourly limits"
      description="Messages in any 60 minutes, and how many came in the last 60. Empty means no limit."
    >
      <Loaded query={status}>
        {({ outsideLastHour, teamLastHour }) => (
          <SettingsForm
            values={{ hourlyLimit, senderHourlyLimit, teamHourlyLimit }}
            save={(changes) => updateAgent(agent, changes)}
          >
            {(form) => (
              <SimpleGrid cols={{ base: 1, sm: 3 }}>
                <Stack gap="xs">
                  <WholeInput
                    label="From outside"
                    description={kept > 0 && `${kept} kept for the listed handles.`}
                    placeholder="No limit"
                    {...form.getInputProps('hourlyLimit')}
                  />
                  <LimitUse label="Use of the outside limit" used={outsideLastHour} limit={hourlyLimit} />
                </Stack>
                <WholeInput
                  label="From one outside sender"
                  description="An anonymous sender counts by its IP address."
                  placeholder="No limit"
                  {...form.getInputProps('senderHourlyLimit')}
                />
                <Stack gap="xs">
                  <WholeInput label="From the team" placeholder="No limit" {...form.getInputProps('teamHourlyLimit')} />
                  <LimitUse label="Use of the team’s limit" used={teamLastHour} limit={teamHourlyLimit} />
                </Stack>
              </SimpleGrid>
            )}
          </SettingsForm>
        )}
      </Loaded>
    </Section>
  );
}

export function AccessTab({ agent }: AgentProps) {
  return (
    <Column narrow>
      <WhoCanWrite agent={agent} />
      <Pairing agent={agent} />
      <BlockedSenders agent={agent} />
      <Limits agent={agent} />
      <Origins agent={agent} />
      <Relaying agent={agent} />
    </Column>
  );
}
