import { Badge } from '@mantine/core';
import type { Schemas } from '../api/client.js';

export type TaskSummary = Schemas['TaskSummary'];
export type State = TaskSummary['state'];

export const STATES: Record<State, { label: string; color: string }> = {
  submitted: { label: 'Waiting', color: 'indigo' },
  working: { label: 'Working', color: 'violet' },
  'input-required': { label: 'Asked back', color: 'yellow' },
  completed: { label: 'Completed', color: 'teal' },
  failed: { label: 'Failed', color: 'red' },
  rejected: { label: 'Rejected', color: 'red' },
  canceled: { label: 'Canceled', color: 'gray' },
};

/** Why something waits for a person. */
export const HOLDS = {
  'approve-message': 'Message to approve',
  'approve-answer': 'Answer to approve',
  question: 'Agent’s question',
  reply: 'Caller replied',
  'taken-over': 'Taken over',
} satisfies Record<NonNullable<Schemas['ItemStatus']['heldFor']>, string>;

type StateBadgeProps = Pick<TaskSummary, 'state'> & Partial<Pick<TaskSummary, 'item' | 'withPerson'>>;

function lookOf({ state, item, withPerson }: StateBadgeProps): { label: string; color: string } {
  if (item?.heldFor) return { label: HOLDS[item.heldFor], color: 'yellow' };
  if (withPerson && state === 'input-required') return { ...STATES[state], label: 'Taken over, asked back' };
  if (item?.state === 'leased' && state === 'submitted') return { ...STATES[state], label: 'Leased' };
  return STATES[state];
}

export function StateBadge(task: StateBadgeProps) {
  const { label, color } = lookOf(task);
  return (
    <Badge color={color} miw="max-content">
      {label}
    </Badge>
  );
}
