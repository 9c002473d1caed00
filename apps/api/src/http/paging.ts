import { invalidField } from '../common/index.js';
import { Text, Whole } from './fields.js';

const DEFAULT_PAGE_SIZE = 50;

/** What the entries of one response may weigh: 16 MiB, less room for what surrounds them. */
export const RESPONSE_BUDGET_BYTES = 16 * 1024 * 1024 - 256 * 1024;

export class PageQuery {
  @Text({ optional: true, max: 1000, description: "The previous page's nextCursor." })
  cursor?: string;

  @Whole({ optional: true, min: 1, max: 200, default: DEFAULT_PAGE_SIZE })
  limit: number = DEFAULT_PAGE_SIZE;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export function encodeCursor(position: string): string {
  return Buffer.from(position).toString('base64url');
}

/** The position inside a cursor, which must have the given shape. */
export function decodeCursor(cursor: string | undefined, shape: RegExp, field = 'cursor'): string | undefined {
  if (!cursor) return undefined;
  const position = Buffer.from(cursor, 'base64url').toString();
  if (!shape.test(position)) throw invalidField(field, 'is not one that this list gave out');
  return position;
}

export const CURSOR_SHAPES = {
  number: /^\d{1,18}$/,
  text: /^[^\0]+$/,
  id: /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/,
};

/** A place in a list that is ordered by a time, and then by ID. */
export interface TimedPlace {
  at: Date;
  id: string;
}

const TIMED_POSITION = /^\d{1,14} [0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export const timedPosition = (at: Date, id: string) => `${at.getTime()} ${id}`;

export function decodeTimedCursor(cursor: string | undefined, field?: string): TimedPlace | undefined {
  const [time, id] = decodeCursor(cursor, TIMED_POSITION, field)?.split(' ') ?? [];
  return id === undefined ? undefined : { at: new Date(Number(time)), id };
}

/** Makes a page from up to `limit + 1` rows: the extra one shows that there is more. Heavy rows make it shorter. */
export function toPage<Row>(rows: Row[], limit: number, positionOf: (row: Row) => string): Page<Row> {
  const items = withinBudget(rows.slice(0, limit));
  const last = items.at(-1);
  return {
    items,
    nextCursor: rows.length > items.length && last !== undefined ? encodeCursor(positionOf(last)) : null,
  };
}

/**
 * Makes a page from a search that looks only so far. `scanned` are the first of the rows that were `read`, and `found`
 * those of them that match. The page may be empty and still lead on.
 */
export function toScannedPage<Row>(
  { read, scanned, found }: Record<'read' | 'scanned' | 'found', Row[]>,
  limit: number,
  positionOf: (row: Row) => string,
): Page<Row> {
  const last = scanned.at(-1);
  if (found.length > limit || read.length === scanned.length || last === undefined)
    return toPage(found, limit, positionOf);
  return { items: found, nextCursor: encodeCursor(positionOf(last)) };
}

export function mapPage<Row, Item>(page: Page<Row>, view: (row: Row) => Item): Page<Item> {
  return { items: page.items.map(view), nextCursor: page.nextCursor };
}

const jsonBytes = (entry: unknown) => Buffer.byteLength(JSON.stringify([entry]));

/** The first entries that fit in one response; never none. `bytesOf` may guess, for entries that are yet to be read. */
export function withinBudget<Entry>(entries: Entry[], bytesOf: (entry: Entry) => number = jsonBytes): Entry[] {
  if (entries.length < 2) return entries;
  let total = 0;
  const over = entries.findIndex((entry) => (total += bytesOf(entry)) > RESPONSE_BUDGET_BYTES);
  return over === -1 ? entries : entries.slice(0, Math.max(over, 1));
}
