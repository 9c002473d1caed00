import { isId } from '#protocol';
import type { Changes } from '../../audit/index.js';
import { taskLabel } from '../interventions.service.js';
import type { BulkAction, BulkRequest } from './bulk.dto.js';
import type { Target } from './bulk.repository.js';

const NAMED_TASKS = 10;

const WORDS: Record<BulkAction, { from: string; to: string }> = {
  reject: { from: 'open', to: 'rejected' },
  approve: { from: 'held', to: 'approved' },
  resend: { from: 'failed', to: 'sent again' },
  dismiss: { from: 'failed', to: 'dismissed' },
};

const tasks = (count: number) => `${count} ${count === 1 ? 'task' : 'tasks'}`;

function chosenBy({ filter }: BulkRequest, targets: Target[]): string {
  if (!filter) {
    const named = targets.slice(0, NAMED_TASKS).map(({ taskId }) => taskLabel(taskId));
    return named.join(', ') + (targets.length > named.length ? ` and ${targets.length - named.length} more` : '');
  }
  const shown = (text: string) => (isId(text) ? text.slice(0, 8) : text);
  return Object.entries(filter)
    .flatMap(([field, value]) => (value === undefined ? [] : `${field}: ${shown(String(value))}`))
    .join('; ');
}

/** The audit log's entry for a whole call. */
export function bulkChanges(request: BulkRequest, targets: Target[]): Changes {
  return { [tasks(targets.length)]: WORDS[request.action], chosen: { from: null, to: chosenBy(request, targets) } };
}

/** A second entry, if fewer were done than the first says. */
export function shortfallChanges(action: BulkAction, planned: number, done: number): Changes {
  return { [WORDS[action].to]: { from: tasks(planned), to: tasks(done) } };
}
