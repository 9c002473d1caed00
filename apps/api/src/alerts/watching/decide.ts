import type { Matter, Tiding, Topic } from '../alert.js';
import { ALL_CLEAR, CHANNEL, isDue, MORE, REMINDER_MS, waitAfter, withTime } from './pace.js';

const REMINDED: Topic[] = ['needs-person', 'agent-down'];

/** A matter as it stands now. */
export interface Reading {
  matter: Matter;
  /** For a pile of items: when the first and the latest were added. */
  added?: { oldest: number; newest: number };
  /** For mail that waits. It counts only once it has lasted the channel's patience, with the same item first in line. */
  firstInLine?: string;
}

/** A pile as it was last told, less what has gone since. */
interface Pile {
  count: number;
  newest: number;
  /** The latest item that was told has been dealt with. */
  isHeeded: boolean;
}

/** What a channel knows of one matter. Times are milliseconds on the database's clock. */
interface Note {
  /** Whether the channel's last word on it was an alert, and no all-clear. */
  isRaised: boolean;
  toldAt: number[];
  clearedAt: number[];
  pile?: Pile;
  /** The limits that have been told since the last all-clear. */
  causes?: string[];
  waiting?: { since: number; firstInLine: string };
  goneSince?: number;
}

export interface Memory {
  sentAt: number[];
  notes: Record<string, Note>;
}

export interface Scene {
  now: number;
  readings: Reading[];
  /** By ID, each agent and key that exists. Nothing is said of a paused agent's mail. */
  subjects: Map<string, { name: string; paused: boolean }>;
}

/** A note as it stands if nothing is sent, and what there is to tell, with the note that follows from telling it. */
interface Step {
  note?: Note;
  news?: { tiding: Tiding; note: Note };
}

function leftOf({ count, newest, isHeeded }: Pile, countNow = 0, added?: Reading['added']): Pile {
  const isNewestGone = !added || added.newest < newest || added.oldest > newest;
  return { count: Math.min(count, countNow), newest, isHeeded: isHeeded || isNewestGone };
}

function whilePresent({ matter, added }: Reading, old: Note | undefined, now: number): Step {
  const { isRaised = false, toldAt = [], clearedAt = [], causes } = old ?? {};
  const { count = 0, cause = '' } = matter;
  const pile = old?.pile && leftOf(old.pile, count, added);
  const note: Note = { isRaised, toldAt, clearedAt, ...(pile && { pile }), ...(causes && { causes }) };
  const hasGrown = pile !== undefined && (count > pile.count || (added?.newest ?? 0) > pile.newest);
  const isOtherLimit = matter.topic === 'limit' && !causes?.includes(cause);
  const isForgotten = REMINDED.includes(matter.topic) && now - (toldAt.at(-1) ?? 0) >= REMINDER_MS;
  // Only a pile that nobody has caught up with is told less and less often.
  const unheeded = pile && !pile.isHeeded ? toldAt : [];
  const isNews = !isRaised || hasGrown || isOtherLimit || isForgotten;
  if (!isNews || !isDue(unheeded, MORE, now)) return { note };
  const told = {
    isRaised: true,
    toldAt: withTime(unheeded, now),
    clearedAt,
    ...(added && { pile: { count, newest: added.newest, isHeeded: false } }),
    ...(matter.topic === 'limit' && { causes: [...(causes ?? []), cause] }),
  };
  return { note, news: { tiding: { ...matter, status: 'raised' }, note: told } };
}

function whileGone(key: string, old: Note, { now, subjects }: Scene): Step {
  const { isRaised, toldAt, clearedAt, pile, causes, goneSince = now } = old;
  const [topic, id] = key.split(' ') as [Topic, string];
  const subject = subjects.get(id);
  if (!subject) return {};
  const plain = { isRaised, toldAt, clearedAt };
  if (!isRaised) return waitAfter(clearedAt, ALL_CLEAR, now) > 0 ? { note: plain } : {};
  if (topic === 'agent-down' && subject.paused) return { note: plain };
  const note = { ...plain, goneSince, ...(pile && { pile: leftOf(pile) }), ...(causes && { causes }) };
  if (now - goneSince < waitAfter(clearedAt, ALL_CLEAR, toldAt.at(-1) ?? now)) return { note };
  const cleared = { isRaised: false, toldAt, clearedAt: withTime(clearedAt, now) };
  return { note, news: { tiding: { topic, id, name: subject.name, status: 'cleared' }, note: cleared } };
}

/** Waiting mail counts only once it has waited for the channel's patience. Until then, the matter is treated as gone. */
function whileRead(key: string, reading: Reading, old: Note | undefined, scene: Scene, patience: number): Step {
  const { firstInLine } = reading;
  const { now } = scene;
  if (firstInLine === undefined || (old?.isRaised && old.goneSince === undefined))
    return whilePresent(reading, old, now);
  const waiting = old?.waiting?.firstInLine === firstInLine ? old.waiting : { since: now, firstInLine };
  const step = now - waiting.since >= patience ? whilePresent(reading, old, now) : old && whileGone(key, old, scene);
  return { news: step?.news, note: { ...(step?.note ?? { isRaised: false, toldAt: [], clearedAt: [] }), waiting } };
}

/** What to tell a channel now, with all-clears last, and what it knows afterwards. What must wait is found again later. */
export function decide(
  { memory, patienceSeconds, isBusy }: { memory: Memory; patienceSeconds: number; isBusy: boolean },
  scene: Scene,
): { memory: Memory; tidings: Tiding[] } {
  const { now } = scene;
  const steps = new Map<string, Step>();
  for (const reading of scene.readings) {
    const key = `${reading.matter.topic} ${reading.matter.id}`;
    steps.set(key, whileRead(key, reading, memory.notes[key], scene, patienceSeconds * 1000));
  }
  for (const [key, note] of Object.entries(memory.notes))
    if (!steps.has(key)) steps.set(key, whileGone(key, note, scene));

  const maySend = !isBusy && isDue(memory.sentAt, CHANNEL, now);
  const notes: Memory['notes'] = {};
  const tidings: Tiding[] = [];
  for (const [key, { note, news }] of steps) {
    if (news && maySend) tidings.push(news.tiding);
    const kept = news && maySend ? news.note : note;
    if (kept) notes[key] = kept;
  }
  tidings.sort((a, b) => Number(a.status === 'cleared') - Number(b.status === 'cleared'));
  return { memory: { sentAt: tidings.length > 0 ? withTime(memory.sentAt, now) : memory.sentAt, notes }, tidings };
}
