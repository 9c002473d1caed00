import type { TaskState, Trust } from '#protocol';
import { handleEndings, idsOf, idStartIn, type Searchable, type Term, wordsIn } from './terms.js';
import { isSign, withSignsPaired } from '../../common/index.js';

/** A task past either is not indexed by its words, and every search reads it. A `tsvector` ends at 1 MiB. */
const MOST_CHARACTERS = 1_000_000;
const MOST_KEY_BYTES = 500_000;

/** Each term costs a read of all the tasks that have it, and the longest narrow a search most. */
const MOST_TERMS_ASKED = 6;

// A key that is no word starts with a sign that no word has.
const TOO_LONG = '+';
const idKey = (id: string) => `#${id}`;
const stateKey = (state: TaskState) => `=${state.replace('TASK_STATE_', '')}`;
const trustKey = (trust: Trust) => `~${trust}`;
const callerKey = (callerId: string | null) => `@${callerId?.slice(0, 8) ?? ''}`;

/** Starts each key, so that a search of a small inbox does not wade through a large one's words. */
const scopeOf = (agentId: string) => Buffer.from(agentId.slice(0, 6), 'hex').toString('base64url');

export interface Indexable extends Searchable {
  agentId: string;
  callerId: string | null;
  state: TaskState;
  trust: Trust;
}

export interface Wanted {
  terms: Term[];
  states?: TaskState[];
  trust?: Trust;
  callerId?: string | null;
  /** The sender's handle, or a part of it. */
  handle?: Term;
}

/** What a task is indexed under, with a space between keys. */
export function keysOf(task: Indexable): string {
  const scope = scopeOf(task.agentId);
  const joined = (keys: string[]) => scope + [...new Set(keys)].join(` ${scope}`);
  const facts = [
    ...idsOf(task).map(idKey),
    ...handleEndings(task.handle).flat(),
    stateKey(task.state),
    callerKey(task.callerId),
    trustKey(task.trust),
    // Delivering an answer can mark its task without a new status, unless the answer completes it.
    ...(task.state === 'TASK_STATE_COMPLETED' ? [] : [trustKey('outside')]),
  ];
  if (task.text.length <= MOST_CHARACTERS) {
    const keys = joined(facts.concat(withSignsPaired(wordsIn(task))));
    if (Buffer.byteLength(keys) <= MOST_KEY_BYTES) return keys;
  }
  return joined([...facts, TOO_LONG]);
}

const all = (conditions: string[]) => `(${conditions.join(' & ')})`;
const any = (conditions: string[]) => `(${conditions.join(' | ')})`;

/** A `tsquery` that every wanted task's keys satisfy, and few others'. No key has a quote or a backslash. */
export function keyQuery(agentId: string, { terms, states, trust, callerId, handle }: Wanted): string {
  const has = (key: string) => `'${scopeOf(agentId)}${key}'`;
  const hasStart = (key: string) => `${has(key)}:*`;
  const hasWords = (term: Term) => {
    const keys = withSignsPaired(term);
    const last = keys.pop() ?? '';
    const endsInPair = isSign(last) && isSign(term.at(-2));
    return all([...keys.map(has), ...(endsInPair ? [] : [hasStart(last)])]);
  };
  const hasTerm = (term: Term) => {
    const idStart = idStartIn(term);
    return idStart === undefined ? hasWords(term) : any([hasWords(term), hasStart(idKey(idStart))]);
  };
  const asked = terms.toSorted((a, b) => b.join('').length - a.join('').length).slice(0, MOST_TERMS_ASKED);
  return all([
    ...(asked.length > 0 ? [any([all(asked.map(hasTerm)), has(TOO_LONG)])] : []),
    ...(states ? [any(states.map(stateKey).map(has))] : []),
    ...(trust ? [has(trustKey(trust))] : []),
    ...(callerId === undefined ? [] : [has(callerKey(callerId))]),
    ...(handle ? [hasWords(handle)] : []),
  ]);
}
