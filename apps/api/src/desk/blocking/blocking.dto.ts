import { SENDER_KINDS, type SenderKind } from '#protocol';
import { Flag, Nested, OneOf, Text, Time, Whole } from '../../http/index.js';

export class BlockRequest {
  @Text({
    min: 1,
    max: 320,
    description:
      'A handle, a member\'s email, the ID of a caller or an API key, or "anonymous" for all without a token.',
  })
  sender!: string;
  @Flag({ optional: true, description: 'Only counts.' }) dryRun?: boolean;
}

export class BlockedSenderView {
  @Text({ description: 'A caller\'s ID, or "anonymous".' }) id!: string;
  @OneOf(SENDER_KINDS) kind!: SenderKind;
  @Text({ description: 'Its handle, email or name when it was blocked.' }) name!: string;
  @Text({ description: 'Who blocked it.' }) by!: string;
  @Time() at!: string;
}

export class LeftoversView {
  @Whole({ description: 'Its open tasks, which are rejected.' }) count!: number;
  @Whole({ description: 'Its failed items, which are dismissed.' }) failed!: number;
}

export class BlockResult extends LeftoversView {
  @Nested(BlockedSenderView) sender!: BlockedSenderView;
  @Flag({ description: 'Whether some of them are still being cleared. That goes on by itself.' }) more!: boolean;
  @Text({ nullable: true, description: 'In words: what this block does not stop, or stops besides.' })
  warning!: string | null;
}
