import { turnsBefore, frameOutsideText, type InboxItem } from '#protocol';

/** An item's text as it is safe to put before a model: framed if it comes from outside. */
export function promptFor(item: InboxItem): string {
  return item.trust === 'outside' ? frameOutsideText(item.text, item.from) : item.text;
}

/** The same, after the earlier turns. Each turn of an outside sender has its own frame. */
export function promptWithHistory(item: InboxItem): string {
  const turns = turnsBefore(item).map(({ own, text }) => `[Earlier, ${own ? 'you' : 'they'} wrote]\n${text}`);
  if (turns.length === 0) return promptFor(item);
  return [...turns, `[Now they write]\n${promptFor(item)}`].join('\n\n');
}
