import { type TaskState, type Trust } from '#protocol';
import type { TaskQuery } from '../operator-inbox.dto.js';
import { keyQuery } from './index-keys.js';
import { hasAllTerms, hasVerbatim, type Searchable, termsOf } from './terms.js';
import { type HoldReason, storedState, wordsOf } from '../../common/index.js';

/** A caller (null is the anonymous one), the handle that a deleted caller had, or a part of any handle. */
export interface SenderFilter {
  callerId?: string | null;
  handle?: string;
  handlePart?: string;
}

export interface Facts {
  state: TaskState;
  trust: Trust;
  callerId: string | null;
  handle: string | null;
}

/** A query of the list, as the steps of a search need it. */
export interface TaskFilter {
  agentId: string;
  states?: TaskState[];
  trust?: Trust;
  heldFor?: HoldReason[];
  callerId?: string | null;
  /** What to ask of the index, if it can help. */
  keys?: string;
  fits(task: Facts): boolean;
  /** Absent if no text is asked for. */
  says?: (task: Searchable) => boolean;
}

export function taskFilter(agentId: string, query: TaskQuery, sender: SenderFilter): TaskFilter {
  const { q, trust, heldFor } = query;
  const { callerId, handle, handlePart } = sender;
  const states = query.state && [...new Set(query.state)].map(storedState);
  const terms = q && !query.verbatim ? termsOf(q) : [];
  const handleWords = wordsOf(handle ?? handlePart ?? '');
  const wanted = { terms, states, trust, callerId, handle: handleWords.length > 0 ? handleWords : undefined };
  const narrows = terms.length > 0 || wanted.handle !== undefined || (callerId !== undefined && !!(states ?? trust));
  return {
    agentId,
    states,
    trust,
    heldFor,
    callerId,
    keys: narrows ? keyQuery(agentId, wanted) : undefined,
    fits: (task) =>
      (states?.includes(task.state) ?? true) &&
      (trust === undefined || task.trust === trust) &&
      (callerId === undefined || task.callerId === callerId) &&
      (handle === undefined || task.handle === handle) &&
      (handlePart === undefined || task.handle?.includes(handlePart) === true),
    says: q ? (task) => (terms.length > 0 ? hasAllTerms(task, terms) : hasVerbatim(task, q)) : undefined,
  };
}
