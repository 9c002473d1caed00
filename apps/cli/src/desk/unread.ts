import type { Command } from 'commander';
import { hasCode, RestanteError, type Thread } from '#client';
import { management } from '../connection.js';
import { confirm } from '../input.js';
import { shortId } from './task-ids.js';
import { lastSeq, threadText } from './wording.js';

const AWAITS_A_YES = ['approve-message', 'approve-answer', 'question'];

/**
 * Keeps a yes from landing on something that its giver has not read. Once a person has acted on a task, what it holds may
 * have come of that: of this very command, whose response was lost, or of a colleague's.
 */
async function assertRead(command: Command, thread: Thread): Promise<void> {
  const { id, held, events } = thread;
  if (!held || !AWAITS_A_YES.includes(held.reason)) return;
  if (!events.some(({ operator }) => operator) || command.opts<{ yes?: boolean }>().yes) return;
  if (!process.stdin.isTTY) {
    const advice = 'Read it with "restante task read", and give the --seen that it prints.';
    const message = `A person has acted on task ${shortId(id)} already, so what waits now may be new to you. ${advice}`;
    throw new RestanteError('UNSEEN_MESSAGE', message);
  }
  console.error(threadText(thread));
  await confirm('Approve this?', {});
}

/** The last event that an approval of a task covers. A task that does not exist is left for the move to refuse. */
export async function approvedUpTo(command: Command, agent: string, id: string): Promise<number | undefined> {
  const { seen } = command.opts<{ seen?: number }>();
  if (seen !== undefined) return seen;
  const thread = await management(command)
    .tasks.get(agent, id)
    .catch((error: unknown) => {
      if (!hasCode(error, 'NOT_FOUND')) throw error;
    });
  if (!thread) return undefined;
  await assertRead(command, thread);
  return lastSeq(thread);
}

/** Refuses a script's approval by a filter with no time bound: repeated, it could match the answers to what it approved. */
export function assertBounded({ asOf, yes }: { asOf?: string; yes?: boolean }): void {
  if (asOf || yes || process.stdin.isTTY) return;
  throw new Error(
    'A repeat of this could approve what nobody has read. Count with --dry-run and give its time as --as-of, or give --yes.',
  );
}
