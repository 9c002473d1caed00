import { useEffect, useRef, useState } from 'react';
import { useUrlState } from '../components/url-state.js';
import type { Waiting } from './attention.js';

/** A notice is about a task in another inbox, so it opens by itself. */
export function addressOf(row: Waiting | undefined) {
  const isNotice = row !== undefined && row.kind !== 'message';
  return { of: row?.agent, task: isNotice ? null : row?.taskId, item: isNotice ? row.itemId : null };
}

/**
 * Steps through the list. What is open is named in the URL and never by its position, so that a list which changes by
 * itself cannot put something else in front of the person.
 */
export function useWalk(rows: Waiting[]) {
  const url = useUrlState();
  const openId = url.get('task') ?? url.get('item');
  const index = rows.findIndex((row) => {
    const { task, item } = addressOf(row);
    return (task ?? item) === openId;
  });
  // Where the open one stood, for when it has left the list.
  const [gap, setGap] = useState(0);
  if (index !== -1 && index !== gap) setGap(index);
  const from = openId === undefined ? 0 : Math.min(gap, rows.length);
  const next = rows[index === -1 ? from : index + 1];
  const previous = rows[(index === -1 ? from : index) - 1];
  const open = (row: Waiting | undefined) => url.set(addressOf(row));

  // A move ends some time after it began, when the person may be somewhere else.
  const now = useRef<{ openId?: string; moveOn: () => void }>(null);
  useEffect(() => {
    now.current = { openId, moveOn: () => open(next ?? previous) };
    return () => void (now.current = null);
  });
  const onDealtWith = () => {
    if (now.current?.openId === openId) now.current?.moveOn();
  };
  return { openId, current: rows[index], next, previous, open, onDealtWith };
}

export type Walk = ReturnType<typeof useWalk>;
