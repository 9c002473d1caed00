import { Button, Group, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { HasProblem } from '../api/use-action.js';
import { Amount, type Counter, useAmount } from './amount.js';
import { Section } from './layout.js';
import { Problem } from './problem.js';

interface DeleteSectionProps {
  what: string;
  /** What must be typed to confirm. */
  name: string;
  consequence: string;
  amount: Counter;
  deletion: HasProblem & { isPending: boolean; mutate: () => void };
}

export function DeleteSection({ what, name, consequence, amount, deletion }: DeleteSectionProps) {
  const [typed, setTyped] = useState('');
  const counting = useAmount(amount);
  return (
    <Section title={`Delete this ${what}`} description={`${consequence} This cannot be undone.`}>
      <Amount of={counting} />
      <Group align="flex-end" gap="xs" mt="xs">
        <TextInput
          label={`Type "${name}" to confirm`}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          flex="1 1 14rem"
        />
        <Button
          color="red"
          disabled={counting.isLoading || typed.trim().replace(/^@/, '').toLowerCase() !== name}
          loading={deletion.isPending}
          onClick={() => deletion.mutate()}
        >
          Delete {what}
        </Button>
      </Group>
      <Problem of={deletion} mt="xs" />
    </Section>
  );
}
