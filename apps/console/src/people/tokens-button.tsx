import { Box, Button, Drawer } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ComponentProps } from 'react';
import { Credentials } from '../components/credentials.js';
import { Tokens } from '../components/tokens.js';

export function TokensButton({ name, ...tokens }: ComponentProps<typeof Tokens> & { name: string }) {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button size="xs" variant="default" aria-label={`Tokens of ${name}`} onClick={open}>
        Tokens
      </Button>
      {/* Below the dialogs that it opens. */}
      <Drawer
        opened={opened}
        onClose={close}
        title={`Tokens of ${name}`}
        position="right"
        size="xl"
        zIndex={150}
        styles={{ body: { paddingInline: 0 } }}
      >
        <Tokens {...tokens} />
        {tokens.kind === 'member' && (
          <Box p="md">
            <Credentials
              title="Made for others"
              description="For agents, guests and programs."
              filter={{ createdBy: tokens.holder }}
            />
          </Box>
        )}
      </Drawer>
    </>
  );
}
