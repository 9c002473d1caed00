import { useState } from 'react';
import type { Schemas } from '../../api/client.js';
import { type Filters, narrows } from '../filters.js';
import { type State, STATES, type TaskSummary } from '../state-badge.js';

export type Chosen = Pick<Schemas['BulkRequest'], 'ids' | 'filter'>;
export type Selection = ReturnType<typeof useSelection>;

/** Some tasks, or all that match the filters. Other filters start with none. */
export function useSelection(filters: Filters, page: TaskSummary[]) {
  const [picked, setPicked] = useState<TaskSummary[] | 'all'>([]);
  const view = JSON.stringify(filters);
  const [pickedIn, setPickedIn] = useState(view);
  if (pickedIn !== view) {
    setPickedIn(view);
    setPicked([]);
  }

  // A tick beside a message is no approval of the answer that has taken its place.
  const stillWaits = ({ id, item }: TaskSummary) =>
    !page.some((now) => now.id === id && now.item?.heldFor && now.item.heldFor !== item?.heldFor);
  const tasks = picked === 'all' ? page : picked.filter(stillWaits);
  const has = ({ id }: TaskSummary) => tasks.some((task) => task.id === id);
  // The server refuses an empty filter, in case a script lost its own.
  const filter = narrows(filters) ? filters : { state: Object.keys(STATES) as State[] };
  const chosen: Chosen = picked === 'all' ? { filter } : { ids: tasks.map(({ id }) => id) };
  return {
    chosen,
    has,
    toggle(task: TaskSummary) {
      const others = tasks.filter(({ id }) => id !== task.id);
      setPicked(has(task) ? others : [...others, task]);
    },
    pickPage: () => setPicked(page),
    pickAll: () => setPicked('all'),
    clear: () => setPicked([]),
  };
}
