import { Group, Text } from '@mantine/core';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link, type To } from 'react-router';
import { When } from '../components/time.js';
import classes from './inbox.module.css';
import { reveal } from './reveal.js';

interface RowProps {
  to: To;
  current: boolean;
  title: string;
  at: string;
  preview: string;
  checkbox?: ReactNode;
  /** Its badges. */
  children: ReactNode;
}

/** An entry in the list beside a task. */
export function Row({ to, current, title, at, preview, checkbox, children }: RowProps) {
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (current) row.current?.scrollIntoView({ block: 'nearest' });
  }, [current]);
  return (
    <div className={classes.row} ref={row}>
      {checkbox}
      <Link to={to} aria-current={current || undefined}>
        <Group justify="space-between" align="baseline" gap="xs" wrap="nowrap">
          <Text size="sm" fw={600} lineClamp={2} className="foreign">
            {title}
          </Text>
          <Text size="xs" c="dimmed">
            <When at={at} />
          </Text>
        </Group>
        <Text size="sm" c="dimmed" lineClamp={2} className="foreign" mt={2} mb={6}>
          {reveal(preview).replace(/\s+/g, ' ')}
        </Text>
        <Group gap={6}>{children}</Group>
      </Link>
    </div>
  );
}
