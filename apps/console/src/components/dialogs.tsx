import { Button, type ButtonProps, Group, Stack, Text } from '@mantine/core';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';
import { Amount, type Counter, useAmount } from './amount.js';
import { CodeBlock } from './copy.js';

export interface Question {
  title: string;
  consequence: ReactNode;
  /** Labels the button. */
  verb: string;
  /** Says how much is at stake. The button waits for it. */
  amount?: Counter;
}

function Confirmation({ consequence, verb, amount, onAnswer }: Question & { onAnswer: (yes: boolean) => void }) {
  const counting = useAmount(amount);
  return (
    <Stack gap="sm">
      <Text size="sm">{consequence}</Text>
      <Amount of={counting} />
      <Group justify="flex-end" gap="xs" mt={4}>
        <Button variant="default" onClick={() => onAnswer(false)}>
          Cancel
        </Button>
        <Button color="red" disabled={counting.isLoading} onClick={() => onAnswer(true)}>
          {verb}
        </Button>
      </Group>
    </Stack>
  );
}

/** Asks before something that is hard to undo. */
export function confirmFirst(question: Question, onConfirm: () => void): void {
  const answer = (yes: boolean) => {
    modals.close(id);
    if (yes) onConfirm();
  };
  const id = modals.open({ title: question.title, children: <Confirmation {...question} onAnswer={answer} /> });
}

type ConfirmButtonProps = ButtonProps & { question: Question; onConfirm: () => void; 'aria-label'?: string };

export function ConfirmButton({ question, onConfirm, ...props }: ConfirmButtonProps) {
  return <Button size="xs" variant="default" onClick={() => confirmFirst(question, onConfirm)} {...props} />;
}

/** Shows a token, key or link that the server will not show again. Only its button closes it, or the session's end. */
export function showOnce(title: string, secret: string, advice: string, usage?: ReactNode): void {
  const id = modals.open({
    title,
    size: 'lg',
    closeOnClickOutside: false,
    closeOnEscape: false,
    withCloseButton: false,
    children: (
      <Stack>
        <Text size="sm">{advice} Copy it now: it is shown only once.</Text>
        <CodeBlock label={title}>{secret}</CodeBlock>
        {usage}
        <Group justify="flex-end">
          <Button onClick={() => modals.close(id)}>Done</Button>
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
