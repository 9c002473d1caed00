import { Badge, Text } from '@mantine/core';
import type { Schemas } from '../api/client.js';
import { reasonInWords } from './reasons.js';
import { When } from './time.js';

export type Presence = Pick<Schemas['TeammateView'], 'listening' | 'paused' | 'failing' | 'busySince'>;

export function presenceOf({ listening, paused, failing, busySince }: Presence): { label: string; color: string } {
  if (paused) return { label: 'Paused', color: 'red' };
  if (failing) return { label: 'Failing', color: 'red' };
  if (busySince) return { label: 'Busy', color: 'violet' };
  return listening ? { label: 'Listening', color: 'teal' } : { label: 'Not listening', color: 'gray' };
}

export function PresenceBadge({ of }: { of: Presence }) {
  const { label, color } = presenceOf(of);
  return (
    <Badge color={color} miw="max-content">
      {label}
    </Badge>
  );
}

/** Why an agent is failing, or for how long it has been busy. */
export function PresenceNote({ of: { failing, busySince } }: { of: Presence }) {
  const since = failing?.since ?? busySince;
  if (!since) return null;
  return (
    <Text size="xs" c="dimmed">
      {failing ? `${reasonInWords(failing.reason)}, first` : 'Started'} <When at={since} />
    </Text>
  );
}
