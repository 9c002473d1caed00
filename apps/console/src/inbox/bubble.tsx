import { Stack, Text } from '@mantine/core';
import { TbLock } from 'react-icons/tb';
import type { ReactNode } from 'react';
import { FileList, type ShownFile, textBeside } from '../files/file-list.js';
import classes from './inbox.module.css';
import { reveal } from './reveal.js';

interface BubbleProps {
  side: 'team' | 'outside' | 'agent';
  caption: ReactNode;
  /** The caller is not shown it. */
  isPrivate?: boolean;
  files?: ShownFile[];
  children: string | null;
}

export function Bubble({ side, caption, isPrivate, files = [], children }: BubbleProps) {
  const text = children === null ? null : textBeside(children, files);
  return (
    <Stack gap={4} align={side === 'agent' ? 'flex-end' : 'flex-start'}>
      <Text component="div" size="xs" c="dimmed" px={4} maw="100%" className="foreign">
        {isPrivate && (
          <>
            <TbLock size={12} style={{ verticalAlign: -1 }} /> Private ·{' '}
          </>
        )}
        {caption}
      </Text>
      {text !== null && (text !== '' || files.length === 0) && (
        <div className={`${classes.bubble ?? ''} foreign`} data-side={isPrivate ? 'private' : side}>
          {reveal(text)}
        </div>
      )}
      <FileList files={files} atEnd={side === 'agent'} />
    </Stack>
  );
}
