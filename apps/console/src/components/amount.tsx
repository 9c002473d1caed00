import { Text } from '@mantine/core';
import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useId } from 'react';
import { inPlainWords } from '../api/problems.js';
import { CALM_MS } from '../api/query-client.js';

/** Asks the server how much something would destroy, and says it in a sentence. */
export type Counter = () => Promise<string>;

export function useAmount(counter: Counter | undefined): UseQueryResult<string> {
  return useQuery({
    queryKey: ['amount', useId()],
    queryFn: counter ?? skipToken,
    refetchInterval: CALM_MS,
    gcTime: 0,
  });
}

export function Amount({ of: { data, error, isLoading } }: { of: UseQueryResult<string> }) {
  const text = error
    ? `How much this affects could not be counted. ${inPlainWords(error)}`
    : isLoading
      ? 'Counting…'
      : data;
  if (!text) return null;
  return (
    <Text size="sm" fw={600} aria-live="polite">
      {text}
    </Text>
  );
}
