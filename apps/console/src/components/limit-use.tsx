import { Box, Progress, Text } from '@mantine/core';
import { count } from './numbers.js';

interface LimitUseProps {
  used: number;
  limit: number | null;
  label: string;
  inWords?: (amount: number) => string;
}

export function LimitUse({ used, limit, label, inWords = count }: LimitUseProps) {
  const share = limit === null ? 0 : limit === 0 ? 1 : Math.min(used / limit, 1);
  return (
    <Box miw={110}>
      <Text size="sm">
        {inWords(used)}{' '}
        <Text span inherit c="dimmed">
          {limit === null ? 'with no limit' : `of ${inWords(limit)}`}
        </Text>
      </Text>
      {limit !== null && (
        <Progress
          size={4}
          mt={4}
          value={share * 100}
          color={share === 1 ? 'red' : share > 0.8 ? 'orange' : undefined}
          aria-label={label}
        />
      )}
    </Box>
  );
}
