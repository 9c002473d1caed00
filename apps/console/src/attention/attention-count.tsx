import { Badge } from '@mantine/core';
import { cappedCount } from '../components/time.js';
import { useAttentionCount } from './attention.js';

export function AttentionCount() {
  const count = useAttentionCount();
  if (count === 0) return null;
  return (
    <Badge variant="filled" radius="xl" px={7} miw="max-content">
      {cappedCount(count)}
    </Badge>
  );
}
