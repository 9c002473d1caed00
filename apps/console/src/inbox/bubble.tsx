import { Stack, Text } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './inbox.module.css';
import { reveal } from './reveal.js';

interface BubbleProps {
  side: 'team' | 'outside' | 'agent';
  caption: ReactNode;
  /** The caller is not shown it. */
  isPrivate?: boolean;
  children: string | null;
}

export function Bubble({ side, caption, isPrivate, children }: BubbleProps) {
  return (
    <Stack gap={4} align={side === 'agent' ? 'flex-end' : 'flex-start'}>
      <Text component="div" size="xs" c="dimmed" px={4} maw="100%" className="foreign">
        {isPrivate && (
          <>
            <IconLock size={12} style={{ verticalAlign: -1 }} /> Private ·{' '}
          </>
        )}
        {caption}
      </Text>
      {children !== null && (
        <div className={`${classes.bubble ?? ''} foreign`} data-side={isPrivate ? 'private' : side}>
          {reveal(children)}
        </div>
      )}
    </Stack>
  );
}
