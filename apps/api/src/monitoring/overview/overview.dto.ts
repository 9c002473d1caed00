import { type AgentCondition, FailingView, WRITE_POLICIES, type WritePolicy } from '../../agents/index.js';
import { Flag, Handle, Nested, OneOf, Text, Time, Whole } from '../../http/index.js';

/** Counting stops here, so that a backlog does not slow the page that shows it. */
export const COUNT_CAP = 1000;

export class AgentLoad {
  @Whole({
    description: `Messages that are not dealt with, leased and held ones too. ${COUNT_CAP} means that many or more.`,
  })
  waiting!: number;
  @Time({ nullable: true }) oldestWaitingAt!: Date | null;
  @Whole({ description: `${COUNT_CAP} means that many or more.` }) deadItems!: number;
  @Whole({ description: 'Outside messages counted in the last 60 minutes.' }) outsideLastHour!: number;
  @Whole({ description: "The team's messages in the last 60 minutes." }) teamLastHour!: number;
  @Whole({ description: 'In this clock hour and the 23 before it.' }) failedLastDay!: number;
}

export class AgentStatus extends AgentLoad implements AgentCondition {
  @Nested(FailingView, { nullable: true, description: 'Set while its answerer fails.' }) failing!: FailingView | null;
  @Time({ nullable: true, description: 'When it took the oldest item that it still holds.' }) busySince!: Date | null;
  @Handle() handle!: string;
  @Text() name!: string;
  @Flag() listening!: boolean;
  @Flag({ description: 'Whether it or the workspace is paused.' }) paused!: boolean;
  @OneOf(WRITE_POLICIES) whoCanWrite!: WritePolicy;
  @Whole({ nullable: true }) hourlyLimit!: number | null;
  @Flag() hasWebhook!: boolean;
}

export class ActivityQuery {
  @OneOf(['day', 'week'], { optional: true, default: 'day' }) range: 'day' | 'week' = 'day';
}

export class ActivityCounts {
  @Time() start!: Date;
  @Whole({ description: 'Messages.' }) accepted!: number;
  @Whole({ description: 'Messages.' }) refused!: number;
  @Whole({ description: 'Tasks that the agent or a person completed or rejected.' }) answered!: number;
  @Whole({ description: 'Tasks.' }) failed!: number;
  @Whole({ nullable: true, description: "From a task's first message to its answer, within 10%." }) medianMs!:
    number | null;
  @Whole({ nullable: true }) p95Ms!: number | null;
}

export class ActivityView {
  @Nested(ActivityCounts) total!: ActivityCounts;
  @Nested(ActivityCounts, { list: 28, description: 'Hours of the day, or quarters of the days of the week.' })
  steps!: ActivityCounts[];
}
