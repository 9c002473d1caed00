import { Alert, Anchor, Radio, SimpleGrid, Stack } from '@mantine/core';
import { TbKey } from 'react-icons/tb';
import { Link } from 'react-router';
import { Section } from '../components/layout.js';
import { SettingsForm } from '../components/settings-form.js';
import { type AgentProps, updateAgent } from './agent.js';

export function ApprovalSettings({ agent }: AgentProps) {
  const { approveMessages, approveAnswers } = agent;
  const description = (
    <>
      What is held waits under{' '}
      <Anchor component={Link} to="/attention" inherit underline="always">
        Needs a person
      </Anchor>
      , and its caller is told that it waits. What is held already stays held if you switch this off.
    </>
  );
  return (
    <Section title="Approval by a person" description={description}>
      <SettingsForm values={{ approveMessages, approveAnswers }} save={(changes) => updateAgent(agent, changes)}>
        {(form) => (
          <>
            <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
              <Radio.Group label="Before the agent sees a message" {...form.getInputProps('approveMessages')}>
                <Stack gap="sm" mt="xs">
                  <Radio value="none" label="Hold no messages" />
                  <Radio
                    value="outside"
                    label="Hold messages from outside"
                    description="Also outside text that a teammate passes on."
                  />
                  <Radio value="all" label="Hold every message" description="The team’s too." />
                </Stack>
              </Radio.Group>
              <Radio.Group label="Before a caller sees an answer" {...form.getInputProps('approveAnswers')}>
                <Stack gap="sm" mt="xs">
                  <Radio value="none" label="Hold no answers" />
                  <Radio
                    value="outside"
                    label="Hold answers to outside callers"
                    description="You can edit them. Those callers see no progress."
                  />
                  <Radio value="all" label="Hold every answer" description="To the team too." />
                </Stack>
              </Radio.Group>
            </SimpleGrid>
            {(form.values.approveMessages !== 'none' || form.values.approveAnswers !== 'none') && (
              <Alert color={agent.invocable ? 'orange' : 'gray'} icon={<TbKey size={20} />} role="note">
                API keys cannot use this agent while either of these is on: they count as outside, and their calls
                cannot wait for a person. Such a call is refused, and costs the key nothing.
              </Alert>
            )}
          </>
        )}
      </SettingsForm>
    </Section>
  );
}
