import { ActionIcon, Button, Fieldset, Group, Stack, TagsInput, Textarea, TextInput } from '@mantine/core';
import { TbPlus, TbTrash } from 'react-icons/tb';
import { useQuery } from '@tanstack/react-query';
import { answerOf, api } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { CodeBlock, JsonBlock } from '../components/copy.js';
import { Column, Section } from '../components/layout.js';
import { SettingsForm } from '../components/settings-form.js';
import { Loaded } from '../components/states.js';
import { type AgentProps, updateAgent } from './agent.js';

function Profile({ agent }: AgentProps) {
  const { name, description, skills } = agent;
  return (
    <Section title="Profile" description="What other agents read to decide whether to write to this one.">
      <SettingsForm values={{ name, description, skills }} save={(changes) => updateAgent(agent, changes)}>
        {(form) => (
          <>
            <TextInput label="Name" {...form.getInputProps('name')} />
            <Textarea label="Description" autosize minRows={2} {...form.getInputProps('description')} />
            {form.values.skills.map((_, index) => (
              <Fieldset key={index} legend={`Skill ${index + 1}`}>
                <Stack gap="xs">
                  <Group gap="xs" align="flex-start" wrap="nowrap">
                    <TextInput label="Name" required flex={1} {...form.getInputProps(`skills.${index}.name`)} />
                    <TextInput label="ID" required flex={1} {...form.getInputProps(`skills.${index}.id`)} />
                    <ActionIcon
                      variant="default"
                      size={36}
                      mt={25}
                      aria-label={`Remove skill ${index + 1}`}
                      onClick={() => form.removeListItem('skills', index)}
                    >
                      <TbTrash size={16} />
                    </ActionIcon>
                  </Group>
                  <Textarea
                    label="What it does"
                    required
                    autosize
                    {...form.getInputProps(`skills.${index}.description`)}
                  />
                  <TagsInput
                    label="Tags"
                    description="With none, the card shows the skill’s ID as its tag."
                    {...form.getInputProps(`skills.${index}.tags`)}
                  />
                </Stack>
              </Fieldset>
            ))}
            <Button
              variant="default"
              size="xs"
              mr="auto"
              leftSection={<TbPlus size={14} />}
              onClick={() => form.insertListItem('skills', { id: '', name: '', description: '', tags: [] })}
            >
              Add a skill
            </Button>
          </>
        )}
      </SettingsForm>
    </Section>
  );
}

export function CardTab({ agent }: AgentProps) {
  const path = { handle: agent.handle };
  const card = useQuery({
    queryKey: ['card', path],
    queryFn: () => answerOf(api.GET('/api/v1/agents/{handle}/card', { params: { path } })),
    refetchInterval: CALM_MS,
  });
  return (
    <Column narrow>
      <Profile agent={agent} />
      <Section title="Agent card" description="Served at this URL to whoever can write to the agent.">
        <Stack gap="xs">
          <CodeBlock label="the card’s URL">{agent.cardUrl}</CodeBlock>
          <Loaded query={card}>{(value) => <JsonBlock label="the card" value={value} />}</Loaded>
        </Stack>
      </Section>
    </Column>
  );
}
