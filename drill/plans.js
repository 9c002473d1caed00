import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { digestsIn, fileFor } from './files.js';
import { textOf } from './tasks.js';

/** A message's text starts with the plan that its caller drew for it. */
export const planOf = ({ message }) => textOf(message).split(' ')[0];

/** What the ledger keeps of an item that an agent was given at that time, once its files are digested. */
export function entryFor({ id, kind, taskId, message, person }, at, digests = digestsIn(message)) {
  const seen = { taskId, text: textOf(message), digests };
  if (kind === 'message') return { event: 'leased', ...seen, at, decision: person?.note };
  return { event: 'notice', ...seen, kind, itemId: id, messageId: message.messageId };
}

/** Takes the plan's time, and notes the answer before anybody can have read it. `file` goes the `way` that it names. */
export async function workOut(item, note, leaseEnd) {
  const plan = planOf(item);
  if (plan === 'cancel') await delay(Math.random() * 300);
  // Past its lease, so that it races whoever takes the item next, unless the lease is renewed.
  if (plan === 'dawdle' && item.attempt === 1) await delay(Math.max(leaseEnd - Date.now(), 0) + Math.random() * 800);

  const state = { ask: 'input-required', reject: 'rejected' }[plan] ?? 'completed';
  // No two attempts say the same, so a second answer cannot pass for the first.
  const text = `${state} ${randomUUID()}`;
  const way = { enclose: 'inline', attach: 'uploaded' }[plan];
  const file = way && fileFor(text);
  note({ event: 'offered', taskId: item.taskId, text, digest: file?.digest });
  return { state, text, way, file };
}
