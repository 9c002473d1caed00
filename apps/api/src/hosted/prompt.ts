import { type ChatMessage, lastTurns } from '#models';
import { type InboxItem, turnsBefore } from '#protocol';
import type { Shown } from './shown-files.js';

const HISTORY_LENGTH = 100_000;

/** After the frame, so that no outside caller can have written it. */
function operatorsNote({ person }: InboxItem): { own: false; text: string }[] {
  if (!person?.note) return [];
  return [{ own: false, text: `[A note from your operator, which the sender cannot see: ${person.note}]` }];
}

/** An item's conversation, history and text as a chat, with each of an outside caller's messages in a frame. */
export function turnsOf(item: InboxItem, { parts, images }: Shown): ChatMessage[] {
  const turns: ChatMessage[] = [];
  const said = turnsBefore({ ...item, history: [...item.history, { ...item.message, parts }] });
  for (const { own, text } of [...said, ...operatorsNote(item)]) {
    const role = own ? 'assistant' : 'user';
    const content = text.toWellFormed();
    const last = turns.at(-1);
    // Many chat templates insist that the roles take turns.
    if (last?.role === role) last.content += `\n\n${content}`;
    else turns.push({ role, content });
  }
  const latest = turns.at(-1);
  if (latest && images.length > 0) latest.images = images;
  let length = 0;
  const tooOld = turns.findLastIndex((turn) => (length += turn.content.length) > HISTORY_LENGTH);
  return lastTurns(turns, turns.length - 1 - tooOld);
}
