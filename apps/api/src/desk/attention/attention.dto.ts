import { ITEM_KINDS, type ItemKind, type Trust, TRUST_MARKS } from '#protocol';
import { HOLD_REASONS } from '../../common/index.js';
import { Content, Handle, Id, Nested, OneOf, PageQuery, Text, Time, Whole } from '../../http/index.js';
import { TaskSender } from '../senders.js';

export const ATTENTION_REASONS = [...HOLD_REASONS, 'failed'] as const;
export type AttentionReason = (typeof ATTENTION_REASONS)[number];

/** For each agent, so many held items are counted, and so many failed ones. */
export const COUNTED_ITEMS = 1000;

export class AttentionQuery extends PageQuery {
  @OneOf(ATTENTION_REASONS, { optional: true, list: ATTENTION_REASONS.length }) reason?: AttentionReason[];
  @Handle({ optional: true }) agent?: string;
}

export class AttentionItem {
  @Handle() agent!: string;
  @Id() taskId!: string;
  @Id() itemId!: string;
  @OneOf(ITEM_KINDS, { description: "A failed answer is of a task in another agent's inbox." }) kind!: ItemKind;
  @OneOf(ATTENTION_REASONS) reason!: AttentionReason;
  @Time() since!: Date;
  @Nested(TaskSender) from!: TaskSender;
  @OneOf(TRUST_MARKS) trust!: Trust;
  @Content({ description: "The start of the sender's message." }) preview!: string;
}

export class AttentionCount {
  @Handle() agent!: string;
  @OneOf(ATTENTION_REASONS) reason!: AttentionReason;
  @Whole() count!: number;
}

export class AttentionPage {
  @Nested(AttentionItem, { list: 200 }) items!: AttentionItem[];
  @Text({ nullable: true }) nextCursor!: string | null;
  @Whole({
    description: `All that needs a person, whatever the query. Of one agent, up to ${COUNTED_ITEMS} held and ${COUNTED_ITEMS} failed items.`,
  })
  count!: number;
  @Nested(AttentionCount, { list: 1_000_000, description: 'The same, by agent and reason.' }) counts!: AttentionCount[];
}
