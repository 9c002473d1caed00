import type { Command } from 'commander';
import type { TaskFilter } from '#client';
import { commaList } from '../flag-values.js';

export interface FilterFlags extends Omit<TaskFilter, 'q'> {
  search?: string;
}

/** The server checks their values. */
export function addFilterFlags(command: Command): Command {
  return command
    .option('--state <a,b>', 'submitted, working, input-required, completed, failed, rejected or canceled', commaList)
    .option('--held-for <a,b>', 'approve-message, approve-answer, question, taken-over or reply', commaList)
    .option('--trust <mark>', 'team or outside')
    .option('--sender <who>', 'a handle, a member\'s email, a caller\'s ID, or "anonymous"')
    .option('-q, --search <words>', "words, a context ID, or the start of a task's ID")
    .option('--verbatim', 'search for that very text, inside words too');
}

/** Undefined if no such flag was given. */
export function filterOf({ state, heldFor, trust, sender, search: q, verbatim }: FilterFlags): TaskFilter | undefined {
  const filter = { state, heldFor, trust, sender, q, verbatim };
  return Object.values(filter).some((value) => value !== undefined) ? filter : undefined;
}
