import { Box, Button, Table } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { answerOf, api, type Schemas } from '../api/client.js';
import { useWorkspace, useWorkspacePath } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { CodeBlock } from '../components/copy.js';
import { ConfirmButton } from '../components/dialogs.js';
import { DataTable, Section } from '../components/layout.js';
import { Loaded } from '../components/states.js';
import { When } from '../components/time.js';

const USES: Record<Schemas['SigningKeyView']['state'], string> = {
  next: 'Signs after the next rotation',
  current: 'Signs now',
  retired: 'Retired',
};

const ABOUT_REVOKING = {
  title: 'Revoke every signing key?',
  consequence:
    'For a key that has leaked. New keys take their place, and mail to partners may wait a little while they fetch those.',
  verb: 'Revoke',
};

export function IdentitySection() {
  const params = { path: useWorkspacePath() };
  const keys = useQuery({
    queryKey: ['signing-keys'],
    queryFn: () => answerOf(api.GET('/api/v1/workspaces/{slug}/signing-keys', { params })),
  });
  const rotate = useAction(
    (revoke: boolean) =>
      answerOf(api.POST('/api/v1/workspaces/{slug}/signing-keys/rotate', { params, body: { revoke } })),
    { done: 'Another key signs now' },
  );
  return (
    <Section
      title="Identity"
      description="Send this issuer to a partner whose agent you want to write to. It is no secret, and stays when keys rotate."
      actions={
        <>
          <Button size="xs" variant="default" loading={rotate.isPending} onClick={() => rotate.mutate(false)}>
            Rotate keys
          </Button>
          <ConfirmButton question={ABOUT_REVOKING} onConfirm={() => rotate.mutate(true)}>
            Revoke keys
          </ConfirmButton>
        </>
      }
      flush
    >
      <Box px="md" py="xs">
        <Loaded query={useWorkspace()}>{({ issuer }) => <CodeBlock label="Issuer">{issuer}</CodeBlock>}</Loaded>
      </Box>
      <Loaded query={keys}>
        {({ items }) => (
          <DataTable label="Signing keys" columns={['Key', 'Use', 'Made']}>
            {items.map(({ id, state, createdAt, publishedUntil }) => (
              <Table.Tr key={id}>
                <Table.Td ff="monospace" title={id}>
                  {id.slice(0, 8)}
                </Table.Td>
                <Table.Td>
                  {USES[state]}
                  {publishedUntil && (
                    <span>
                      , withdrawn <When at={publishedUntil} />
                    </span>
                  )}
                </Table.Td>
                <Table.Td>
                  <When at={createdAt} />
                </Table.Td>
              </Table.Tr>
            ))}
          </DataTable>
        )}
      </Loaded>
    </Section>
  );
}
