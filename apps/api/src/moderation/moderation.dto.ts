import { SENDER_KINDS } from '#protocol';
import { Content, Flag, Handle, Nested, OneOf, Text, Time } from '../http/index.js';
import { DIRECTIONS } from './moderation.repository.js';
import { RULE_KINDS } from './rule-set.js';

const MATCHED = "The term, the pattern, or the moderation service's categories.";

class PartyView {
  @OneOf(SENDER_KINDS) kind!: string;
  @Handle({ optional: true }) handle?: string;
  @Text({ optional: true }) workspace?: string;
  @Text({ optional: true }) subject?: string;
  @Text({ optional: true, description: 'Of an API key, as it was then.' }) name?: string;
}

export class BlockedMessageView {
  @Text() id!: string;
  @OneOf(DIRECTIONS) direction!: string;
  @OneOf(RULE_KINDS) rule!: string;
  @Text({ description: MATCHED }) matched!: string;
  @Nested(PartyView) from!: PartyView;
  @Nested(PartyView) to!: PartyView;
  @Content({ description: 'Its first 64,000 characters, without any token.' }) text!: string;
  @Time() createdAt!: Date;
}

export class TryModeration {
  @Content() text!: string;
}

export class ModerationTrialView {
  @Flag({ description: 'Whether the text would be stopped on its way out.' }) blocked!: boolean;
  @OneOf(RULE_KINDS, { optional: true }) rule?: string;
  @Text({ optional: true, description: MATCHED }) matched?: string;
  @Text({ optional: true, description: 'Why the moderation service gave no verdict.' }) problem?: string;
}
