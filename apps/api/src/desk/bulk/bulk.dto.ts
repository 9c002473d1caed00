import { type Trust, TRUST_MARKS } from '#protocol';
import { HOLD_REASONS, type HoldReason, STATE_NAMES, type StateName } from '../../common/index.js';
import { Content, Flag, Id, Nested, OneOf, Text, Time, Whole } from '../../http/index.js';

const optional = true;

export const BULK_ACTIONS = ['reject', 'approve', 'resend', 'dismiss'] as const;
export type BulkAction = (typeof BULK_ACTIONS)[number];

const MOST_IDS = 1000;
export const PROBLEMS_SHOWN = 20;

/** As for the list of tasks, but that nothing in it may be blank: a script's unset variable must not widen it. */
export class BulkFilter {
  @OneOf(STATE_NAMES, { optional, list: STATE_NAMES.length, commas: true }) state?: StateName[];
  @OneOf(HOLD_REASONS, { optional, list: HOLD_REASONS.length, commas: true }) heldFor?: HoldReason[];
  @OneOf(TRUST_MARKS, { optional }) trust?: Trust;
  @Text({ optional, min: 1, max: 320, description: 'In full: a part of a handle matches nobody.' }) sender?: string;
  @Text({ optional, min: 1, max: 200 }) q?: string;
  @Flag({ optional }) verbatim?: boolean;
}

export class BulkRequest {
  @OneOf(BULK_ACTIONS) action!: BulkAction;
  @Id({ optional, list: MOST_IDS, description: 'Tasks. Give this or filter.' }) ids?: string[];
  @Nested(BulkFilter, { optional, description: 'As for the list of tasks, with at least one field.' })
  filter?: BulkFilter;
  @Content({ optional, description: 'Of a reject: what each caller is told.' }) text?: string;
  @Flag({ optional, description: 'Only counts.' }) dryRun?: boolean;
  @Time({
    optional,
    description: "When you looked: a dry run's asOf. What came later is left alone, so a repeat does nothing new.",
  })
  asOf?: Date;
  @Text({ optional, max: 1000, description: "The previous answer's nextCursor." }) cursor?: string;
}

export class BulkProblem {
  @Id() taskId!: string;
  @Text() code!: string;
  @Text() message!: string;
}

export class BulkResult {
  @Whole({ description: 'How many it did, or would do.' }) count!: number;
  @Whole({ description: 'How many were named or chosen, and could not be done.' }) skipped!: number;
  @Nested(BulkProblem, { list: PROBLEMS_SHOWN, description: 'Why, for the first of those.' }) problems!: BulkProblem[];
  @Flag({ description: 'Whether it stopped early. To go on, call again with asOf, and nextCursor if there is one.' })
  more!: boolean;
  @Text({ nullable: true }) nextCursor!: string | null;
  @Time() asOf!: Date;
}

export class ExpiringQuery {
  @Whole({ optional, min: 1, max: 315_360_000, description: "Without it, the agent's own limit." })
  taskTtlSeconds?: number;
}

export class CountView {
  @Whole() count!: number;
}
