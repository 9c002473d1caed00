import { NumberInput, TagsInput } from '@mantine/core';
import { LIMITS } from '#protocol';
import { type AgentProps, updateAgent } from '../agent/agent.js';
import { Section } from '../components/layout.js';
import { SettingsForm } from '../components/settings-form.js';

const MIB = 1024 * 1024;
const USUAL_TYPES = ['application/pdf', 'image/*', 'text/*', 'application/json', '*/*'];

export function FileSettings({ agent }: AgentProps) {
  const values = { acceptedFileTypes: agent.acceptedFileTypes, maxFileBytes: agent.maxFileBytes / MIB };
  const save = ({ maxFileBytes: mebibytes, ...changes }: Partial<typeof values>) =>
    updateAgent(agent, { ...changes, maxFileBytes: mebibytes === undefined ? undefined : Math.round(mebibytes * MIB) });
  return (
    <Section
      title="Files"
      description="The agent can always answer with files. Callers can send only the listed types."
    >
      <SettingsForm values={values} save={save}>
        {(form) => (
          <>
            <TagsInput
              label="Accepted file types"
              description="Such as application/pdf or image/*, or */* for all. Empty means none."
              placeholder="Type or choose a type"
              data={USUAL_TYPES}
              splitChars={[',', ' ', '\n']}
              maxTags={50}
              {...form.getInputProps('acceptedFileTypes')}
            />
            <NumberInput
              label="Largest file, in MiB"
              description={`In or out. Up to ${LIMITS.fileBytes / MIB}.`}
              hideControls
              min={0.001}
              max={LIMITS.fileBytes / MIB}
              decimalScale={3}
              {...form.getInputProps('maxFileBytes')}
            />
          </>
        )}
      </SettingsForm>
    </Section>
  );
}
