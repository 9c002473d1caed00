import { Anchor, Badge } from '@mantine/core';
import { TbUserExclamation } from 'react-icons/tb';
import { Link } from 'react-router';
import { cappedCount } from '../components/numbers.js';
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

/** For a phone, whose menu is closed. */
export function AttentionLink() {
  const count = useAttentionCount();
  if (count === 0) return null;
  return (
    <Anchor
      component={Link}
      to="/attention"
      aria-label={`Needs a person: ${cappedCount(count)}`}
      underline="never"
      display="flex"
      p={6}
    >
      <TbUserExclamation size={20} strokeWidth={1.75} />
      <AttentionCount />
    </Anchor>
  );
}
