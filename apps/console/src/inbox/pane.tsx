import { ActionIcon, Group } from '@mantine/core';
import { TbArrowLeft } from 'react-icons/tb';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useUrlState } from '../components/url-state.js';
import classes from './inbox.module.css';

/** Opening something moves the keyboard to it, past the rest of the list. */
function focus(pane: HTMLElement | null): void {
  pane?.focus({ preventScroll: true });
}

/** The frame of whatever is open beside a list. */
export function Pane({ children }: { children: ReactNode }) {
  return (
    <section className={classes.task} aria-label="Task" ref={focus} tabIndex={-1} style={{ outline: 'none' }}>
      {children}
    </section>
  );
}

export function PaneBar({ children }: { children?: ReactNode }) {
  const list = useUrlState().link({ task: null, item: null, of: null });
  return (
    <Group className={classes.bar} gap="xs" mih={57}>
      <ActionIcon component={Link} to={list} hiddenFrom="md" variant="default" aria-label="Back to the list">
        <TbArrowLeft size={16} />
      </ActionIcon>
      {children}
    </Group>
  );
}
