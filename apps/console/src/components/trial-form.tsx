import { Button, Group, Stack, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useAction } from '../api/use-action.js';
import { Problem } from './problem.js';

interface TrialFormProps<Result> {
  label: string;
  initialText?: string;
  run: (text: string) => Promise<Result>;
  children: (result: Result) => ReactNode;
}

/** Tries a text on saved settings, and shows what came of it. */
export function TrialForm<Result>({ label, initialText = '', run, children }: TrialFormProps<Result>) {
  const [text, setText] = useState(initialText);
  const trial = useAction(run);
  return (
    <Stack>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          trial.mutate(text);
        }}
      >
        <Group gap="xs">
          <TextInput
            aria-label={label}
            required
            flex={1}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
          <Button type="submit" variant="default" loading={trial.isPending}>
            Try it
          </Button>
        </Group>
        <Problem of={trial} mt="xs" />
      </form>
      {trial.isSuccess && children(trial.data)}
    </Stack>
  );
}
