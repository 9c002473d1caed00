import { Button, Group, Stack, Text } from '@mantine/core';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';
import { CodeBlock } from './copy.js';

/** Asks before something that is hard to undo. `verb` labels the button. */
export function confirmFirst(
  question: { title: string; consequence: ReactNode; verb: string },
  onConfirm: () => void,
): void {
  modals.openConfirmModal({
    title: question.title,
    children: <Text size="sm">{question.consequence}</Text>,
    labels: { confirm: question.verb, cancel: 'Cancel' },
    confirmProps: { color: 'red' },
    onConfirm,
  });
}

/** Shows a token, key or link that the server will not show again. */
export function showOnce(title: string, secret: string, advice: string): void {
  modals.open({
    title,
    size: 'lg',
    closeOnClickOutside: false,
    children: (
      <Stack>
        <Text size="sm">{advice} Copy it now: it is shown only once.</Text>
        <CodeBlock label={title}>{secret}</CodeBlock>
        <Group justify="flex-end">
          <Button onClick={() => modals.closeAll()}>Done</Button>
        </Group>
      </Stack>
    ),
  });
}

/** The foot of a form in a dialog. */
export function DialogButtons({
  busy,
  onCancel,
  children,
}: {
  busy: boolean;
  onCancel: () => void;
  children: ReactNode;
}) {
  return (
    <Group justify="flex-end" gap="xs">
      <Button variant="default" onClick={onCancel}>
        Cancel
      </Button>
      <Button type="submit" loading={busy}>
        {children}
      </Button>
    </Group>
  );
}
