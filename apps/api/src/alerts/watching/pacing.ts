import type { Matter, Tiding, Topic } from '../alert.js';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

/** A wait that grows with the number of alerts within a span: `waits[0]` after none, and the last after many. */
interface Pace {
  span: number;
  waits: number[];
}

/** Between two alerts of a channel. It stays under a minute, so that no storm holds other news back for longer. */
const CHANNEL: Pace = { span: 5 * MINUTE, waits: [0, 0, 45 * SECOND] };
/** Before more of the same matter is told. */
const MORE: Pace = { span: HOUR, waits: [0, 30 * SECOND, 5 * MINUTE, 15 * MINUTE] };
/** How long a matter must be gone for its all-clear. One that keeps coming back therefore just stays raised. */
const ALL_CLEAR: Pace = { span: 6 * HOUR, waits: [0, 0, 5 * MINUTE, 30 * MINUTE] };
const TIMES_KEPT = 3;
const REMINDER = 24 * HOUR;
const REMINDED: Topic[] = ['needs-person', 'agent-down'];

/** A matter as it stands now. */
export interface Reading {
  matter: Matter;
  /** For a pile of items: it, or the count, grows when one is added. */
  newest?: number;
  /** For mail that waits. It counts only once it has lasted the channel's patience, with the same item first in line. */
  firstInLine?: string;
}

/** What a channel knows of one matter. Times are milliseconds on the database's clock. */
interface Note {
  /** Whether the channel's last word on it was an alert, and no all-clear. */
  isRaised: boolean;
  toldAt: number[];
  /** The pile as it was last told, less what has gone since. */
  pile?: { count: number; newest: number };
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

const waitAfter = (times: number[], { span, waits }: Pace, now: number) =>
  waits[Math.min(times.filter((time) => time > now - span).length, waits.length - 1)] ?? 0;
const isDue = (times: number[], pace: Pace, now: number) => now - (times.at(-1) ?? 0) >= waitAfter(times, pace, now);
const withTime = (times: number[], now: number) => [...times, now].slice(-TIMES_KEPT);

/** A note as it stands if nothing is sent, and what there is to tell, with the note that follows from telling it. */
interface Step {
  note?: Note;
  news?: { tiding: Tiding; note: Note };
}

function whilePresent(
  { matter, newest, firstInLine }: Reading,
  old: Note | undefined,
  now: number,
  patience: number,
): Step {
  const { isRaised = false, toldAt = [] } = old ?? {};
  const { count = 0 } = matter;
  const pile = old?.pile && { ...old.pile, count: Math.min(old.pile.count, count) };
  const note: Note = { isRaised, toldAt, ...(pile && { pile }) };
  if (firstInLine !== undefined && !isRaised) {
    note.waiting = old?.waiting?.firstInLine === firstInLine ? old.waiting : { since: now, firstInLine };
    if (now - note.waiting.since < patience) return { note };
  }
  const hasGrown = pile !== undefined && (count > pile.count || (newest ?? 0) > pile.newest);
  const isForgotten = REMINDED.includes(matter.topic) && now - (toldAt.at(-1) ?? 0) >= REMINDER;
  const isNews = !isRaised || hasGrown || isForgotten;
  if (!isNews || (newest !== undefined && !isDue(toldAt, MORE, now))) return { note };
  const told = {
    isRaised: true,
    toldAt: withTime(toldAt, now),
    ...(newest !== undefined && { pile: { count, newest } }),
  };
  return { note, news: { tiding: { ...matter, status: 'raised' }, note: told } };
}

function whileGone(key: string, { isRaised, toldAt, pile, goneSince }: Note, { now, subjects }: Scene): Step {
  const [topic, id] = key.split(' ') as [Topic, string];
  const subject = subjects.get(id);
  if (!subject) return {};
  const cleared = { isRaised: false, toldAt };
  if (!isRaised) return toldAt.some((time) => time > now - ALL_CLEAR.span) ? { note: cleared } : {};
  if (topic === 'agent-down' && subject.paused) return { note: { isRaised, toldAt } };
  const note = { isRaised, toldAt, goneSince: goneSince ?? now, ...(pile && { pile: { ...pile, count: 0 } }) };
  if (now - note.goneSince < waitAfter(toldAt, ALL_CLEAR, now)) return { note };
  return { note, news: { tiding: { topic, id, name: subject.name, status: 'cleared' }, note: cleared } };
}

/** What to tell a channel now, and what it knows afterwards. What must wait is found again by a later call. */
export function decide(
  { memory, patienceSeconds, isBusy }: { memory: Memory; patienceSeconds: number; isBusy: boolean },
  scene: Scene,
): { memory: Memory; tidings: Tiding[] } {
  const { now } = scene;
  const steps = new Map<string, Step>();
  for (const reading of scene.readings) {
    const key = `${reading.matter.topic} ${reading.matter.id}`;
    steps.set(key, whilePresent(reading, memory.notes[key], now, patienceSeconds * SECOND));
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
  return { memory: { sentAt: tidings.length > 0 ? withTime(memory.sentAt, now) : memory.sentAt, notes }, tidings };
}
