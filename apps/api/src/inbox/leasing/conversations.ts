import { Injectable } from '@nestjs/common';
import { type ConversationTurn, countCharacters, type InboxItem, isId, LIMITS, partsText } from '#protocol';
import { KeyMemory } from '../../keys/index.js';
import { ConversationsRepository, type StoredTurn } from './conversations.repository.js';
import type { ItemDetails } from './items.repository.js';

const MOST_NAMED = 1000;

/** The newest turns that fit, oldest first. */
function fitted(newestFirst: StoredTurn[]): ConversationTurn[] {
  const turns = newestFirst.map(({ taskId, trust, message: { role, parts } }) => ({
    taskId,
    role,
    text: partsText(parts),
    trust: role === 'ROLE_AGENT' ? 'team' : trust,
  }));
  let characters = 0;
  return turns.filter(({ text }) => (characters += countCharacters(text)) <= LIMITS.conversationCharacters).reverse();
}

/** Gives an item what its agent should remember of the same caller. It is read at the lease, so that an erasure holds. */
@Injectable()
export class Conversations {
  constructor(
    private readonly turns: ConversationsRepository,
    private readonly keyMemory: KeyMemory,
  ) {}

  /** One item after another, since the turns that are read and dropped may be large. */
  async views<Details extends ItemDetails, View extends InboxItem>(
    items: Details[],
    viewOf: (item: Details) => View,
  ): Promise<View[]> {
    const views: View[] = [];
    for (const item of items) {
      const view = viewOf(item);
      if (view.from.kind === 'key') Object.assign(view, await this.keyMemory.recall(view));
      else if (view.kind === 'message') view.conversation = fitted(await this.turnsFor(view, item.sharesContext));
      views.push(view);
    }
    return views;
  }

  private async turnsFor({ taskId, from, message, history }: InboxItem, sharesContext: boolean): Promise<StoredTurn[]> {
    if (from.kind !== 'anonymous') return sharesContext ? this.turns.ofSameCaller(taskId) : [];
    // Anonymous callers cannot be told apart, and a task's ID is the only proof of having sent it.
    const named = [...history, message].flatMap(({ referenceTaskIds = [] }) => referenceTaskIds.filter(isId));
    return named.length > 0 ? this.turns.ofAnonymousTasks(taskId, [...new Set(named)].slice(-MOST_NAMED)) : [];
  }
}
