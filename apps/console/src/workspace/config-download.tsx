import { Button, Code, Group, Text } from '@mantine/core';
import { TbDownload } from 'react-icons/tb';
import { answerOf, api } from '../api/client.js';
import { useWorkspacePath } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { Section } from '../components/layout.js';

export function ConfigDownload() {
  const path = useWorkspacePath();
  const download = useAction(() => answerOf(api.GET('/api/v1/workspaces/{slug}/config', { params: { path } })), {
    onDone({ yaml }) {
      const href = URL.createObjectURL(new Blob([yaml], { type: 'application/yaml' }));
      Object.assign(document.createElement('a'), { href, download: `${path.slug}.yaml` }).click();
      URL.revokeObjectURL(href);
    },
  });
  return (
    <Section title="Settings as a file">
      <Group justify="space-between">
        <Text size="sm" flex="1 1 20rem">
          Agents, guests, API keys, moderation and alerts, without their secrets. Keep the file in git, and load it with{' '}
          <Code>restante config apply</Code>.
        </Text>
        <Button
          variant="default"
          leftSection={<TbDownload size={16} />}
          loading={download.isPending}
          onClick={() => download.mutate()}
        >
          Download YAML
        </Button>
      </Group>
    </Section>
  );
}
