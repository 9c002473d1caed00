import { Box, Skeleton, Text } from '@mantine/core';
import { lazy, Suspense } from 'react';
import { count } from './numbers.js';

const DayBars = lazy(() => import('./day-bars.js'));

type Day<Field extends string> = { day: string } & Record<Field | 'inputTokens' | 'outputTokens', number>;

interface UsageChartProps<Field extends string> {
  days: Day<Field>[];
  field: Field;
  label: string;
  /** Drawn as a line. */
  budget?: number;
}

/** One count by UTC day, under its total and the tokens that it took. */
export function UsageChart<Field extends string>(props: UsageChartProps<Field>) {
  const { days, field, label, budget } = props;
  const total = (name: Field | 'inputTokens' | 'outputTokens') => count(days.reduce((sum, day) => sum + day[name], 0));
  return (
    <Box role="figure" aria-label={`${label} by day`}>
      <Text size="sm" c="dimmed" mb="md">
        {label}: {total(field)} · Tokens in: {total('inputTokens')} · Tokens out: {total('outputTokens')}
        {budget ? ' · The line is the daily budget' : ''}
      </Text>
      <Suspense fallback={<Skeleton role="status" aria-label="Loading" h={180} />}>
        <DayBars {...props} />
      </Suspense>
    </Box>
  );
}
