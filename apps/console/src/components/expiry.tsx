import { NativeSelect, type NativeSelectProps, Table, Text } from '@mantine/core';
import type { Schemas } from '../api/client.js';
import { When } from './time.js';

const LIFETIMES = [
  { value: '', label: 'Never expires' },
  { value: '1', label: 'Expires in a day' },
  { value: '7', label: 'Expires in 7 days' },
  { value: '30', label: 'Expires in 30 days' },
  { value: '90', label: 'Expires in 90 days' },
  { value: '365', label: 'Expires in a year' },
];

/** For what `LifetimeSelect` gives: a number of days, or nothing. */
export const expiryAfter = (days: string) =>
  days ? new Date(Date.now() + Number(days) * 86_400_000).toISOString() : null;

export function LifetimeSelect(props: NativeSelectProps) {
  return <NativeSelect aria-label="Expiry" data={LIFETIMES} {...props} />;
}

export const hasExpired = (at: string | null) => at !== null && Date.parse(at) <= Date.now();

export function Expires({ at }: { at: string | null }) {
  if (at === null) return 'Never';
  return hasExpired(at) ? (
    <Text span inherit c="var(--mantine-color-error)">
      Expired
    </Text>
  ) : (
    <When at={at} />
  );
}

/** When and by whom a token, link or key was made. */
export function Made({ createdAt, createdBy }: Pick<Schemas['TokenView'], 'createdAt' | 'createdBy'>) {
  return (
    <>
      <When at={createdAt} />
      <Text size="xs" c="dimmed">
        by {createdBy?.name ?? 'somebody unknown'}
      </Text>
    </>
  );
}

type Life = Pick<Schemas['TokenView'], 'createdAt' | 'createdBy' | 'expiresAt' | 'lastUsedAt'>;

/** A row's cells under "Made", "Expires" and "Last used". */
export function LifeCells({ createdAt, createdBy, expiresAt, lastUsedAt }: Life) {
  return (
    <>
      <Table.Td>
        <Made createdAt={createdAt} createdBy={createdBy} />
      </Table.Td>
      <Table.Td>
        <Expires at={expiresAt} />
      </Table.Td>
      <Table.Td>{lastUsedAt ? <When at={lastUsedAt} /> : 'Never'}</Table.Td>
    </>
  );
}
