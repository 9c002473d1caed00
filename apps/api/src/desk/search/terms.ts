import { isId, normalizeText } from '#protocol';
import { wordsOf } from '../../common/index.js';

/** Fewer would be found by chance. */
const SHORTEST_ID_START = 6;
const SHORTEST_HANDLE_PART = 3;

/** All that a search looks at. */
export interface Searchable {
  id: string;
  contextId: string;
  /** Its sender's. */
  handle: string | null;
  text: string;
}

/** What was typed between two spaces, such as `A-17`: words that must follow each other. The last may be unfinished. */
export type Term = string[];

export function termsOf(typed: string): Term[] {
  return typed
    .split(/\s+/)
    .map(wordsOf)
    .filter((words) => words.length > 0);
}

export function idStartIn(term: Term): string | undefined {
  const start = term.join('-');
  return start.length >= SHORTEST_ID_START && /^[\da-f-]+$/.test(start) ? start : undefined;
}

/** What is found by its start alone. A context ID of another shape is found by its words. */
export const idsOf = ({ id, contextId }: Searchable) => (isId(contextId) ? [id, contextId.toLowerCase()] : [id]);

export const wordsIn = ({ contextId, handle, text }: Searchable) =>
  wordsOf([text, handle, isId(contextId) ? '' : contextId].join('\n'));

/** The words of a handle from each of its characters on, so that any part of it is the start of one of these. */
export const handleEndings = (handle: string | null) =>
  Array.from(handle ?? '', (_, at) => wordsOf(handle?.slice(at) ?? ''));

const line = (words: string[]) => ` ${words.join(' ')}`;

/** What a search means. The index only tells which tasks are worth asking this of. */
export function hasAllTerms(task: Searchable, terms: Term[]): boolean {
  const said = line(wordsIn(task));
  return terms.every((term) => {
    if (said.includes(line(term))) return true;
    const idStart = idStartIn(term);
    if (idStart !== undefined && idsOf(task).some((id) => id.startsWith(idStart))) return true;
    return (
      term.join('-').length >= SHORTEST_HANDLE_PART &&
      handleEndings(task.handle).some((ending) => line(ending).startsWith(line(term)))
    );
  });
}

const folded = (text: string) => normalizeText(text).toLowerCase().replace(/\s+/g, ' ');

export const hasVerbatim = ({ text }: Searchable, typed: string) => folded(text).includes(folded(typed));
