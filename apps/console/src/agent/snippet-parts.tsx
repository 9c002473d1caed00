import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { CodeBlock } from '../components/copy.js';
import { hasExpired } from '../components/expiry.js';

export const TOKEN_PLACEHOLDER = 'YOUR_TOKEN';
export const FILLED_IN_TOKEN = { name: 'from the Connect page' };

/** A new token or link for as long as it works, wherever it is revoked from. */
export function whileLive<Made extends { id: string }>(
  made: Made | undefined,
  list: { id: string; expiresAt: string | null }[] | undefined,
): Made | undefined {
  return list?.some(({ id, expiresAt }) => id === made?.id && !hasExpired(expiresAt)) ? made : undefined;
}

export function Hint({ children }: { children: ReactNode }) {
  return (
    <Alert p="xs" pl="md">
      <Group justify="space-between" gap="xs">
        {children}
      </Group>
    </Alert>
  );
}

export function FillInButton({ making }: { making: { isPending: boolean; mutate: () => void } }) {
  return (
    <Button size="xs" loading={making.isPending} onClick={() => making.mutate()}>
      Make one and fill it in
    </Button>
  );
}

export function Snippet({ label, note, code }: { label: string; note: string; code: string }) {
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        {note}
      </Text>
      <CodeBlock label={label}>{code}</CodeBlock>
    </Stack>
  );
}
