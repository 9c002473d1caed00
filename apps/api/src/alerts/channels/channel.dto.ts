import { Flag, Id, Nested, OneOf, Text, Time, Whole } from '../../http/index.js';

const CHANNEL_KINDS = ['email', 'slack', 'webhook'] as const;
export type ChannelKind = (typeof CHANNEL_KINDS)[number];

const PATIENCE = 'How long mail may wait for an agent that is away, failing or stuck before this channel is told.';

export class CreateAlertChannel {
  @OneOf(CHANNEL_KINDS) kind!: ChannelKind;
  @Text({ min: 1, max: 2000, description: "An email address, a Slack incoming webhook's URL, or your own URL." })
  target!: string;
  @Whole({ optional: true, default: 30, min: 0, max: 86_400, description: PATIENCE }) patienceSeconds = 30;
}

export class ChannelFailureView {
  @Text() problem!: string;
  @Time() since!: Date;
}

export class AlertChannelView {
  @Id() id!: string;
  @OneOf(CHANNEL_KINDS) kind!: ChannelKind;
  @Text({ description: 'A Slack URL is a secret, and only its ends are shown.' }) target!: string;
  @Whole({ description: PATIENCE }) patienceSeconds!: number;
  @Nested(ChannelFailureView, { nullable: true, description: 'Set from a failed alert or test until one arrives.' })
  failing!: ChannelFailureView | null;
  @Time({ nullable: true }) lastDeliveredAt!: Date | null;
  @Time() createdAt!: Date;
}

export class NewAlertChannelView extends AlertChannelView {
  @Text({ optional: true, description: 'What a webhook is signed with. Shown this once.' }) secret?: string;
}

export class AlertTrialView {
  @Flag() ok!: boolean;
  @Text({ optional: true, description: 'What went wrong.' }) problem?: string;
}
