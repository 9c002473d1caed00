import { isDeepStrictEqual } from 'node:util';
import type { InboxItem } from '#protocol';

/** An item that a person hands back keeps its ID, but is new work: what was made of it before does not answer it. */
export function isSameRound(one: InboxItem, other: InboxItem): boolean {
  return isDeepStrictEqual(one.person, other.person);
}
