import { LIMITS, REPLY_STATES, type ReplyState, type Trust, TRUST_MARKS } from '#protocol';
import {
  HOLD_REASONS,
  type HoldReason,
  ITEM_STATES,
  type ItemState,
  STATE_NAMES,
  type StateName,
} from '../common/index.js';
import { Content, Flag, Handle, Id, Nested, OneOf, PageQuery, Text, Time, Whole } from '../http/index.js';
import { UploadedPart } from '../files/index.js';
import { FileView } from '../inbox/index.js';
import { ASIDE_KINDS, type AsideKind } from '../tasks/index.js';
import { TaskSender } from './senders.js';

const optional = true;
const MANY = 1_000_000;

export class TaskQuery extends PageQuery {
  @OneOf(STATE_NAMES, { optional, list: STATE_NAMES.length }) state?: StateName[];
  @OneOf(TRUST_MARKS, { optional }) trust?: Trust;
  @Text({
    optional,
    max: 320,
    description: 'A handle or part of one, a member\'s email, a caller\'s ID, or "anonymous".',
  })
  sender?: string;
  @Text({
    optional,
    max: 200,
    description:
      "Words or their starts, all of which a task must have, in any order. Also a context ID, the start of a task's ID, or part of the sender's handle.",
  })
  q?: string;
  @Flag({ optional, description: 'Takes q as one piece of text, to be found inside words too. It uses no index.' })
  verbatim?: boolean;
  @OneOf(HOLD_REASONS, { optional, list: HOLD_REASONS.length, description: 'Why it waits for a person.' })
  heldFor?: HoldReason[];
}

export class ItemStatus {
  @Id() id!: string;
  @OneOf(ITEM_STATES, {
    description: '"resting": its answerer failed. "held": it waits for a person. "dead": given up.',
  })
  state!: ItemState;
  @OneOf(HOLD_REASONS, { nullable: true }) heldFor!: HoldReason | null;
  @Whole() attempt!: number;
  @Text({ nullable: true, description: 'Why its latest attempt failed, if the answerer said.' }) problem!:
    string | null;
}

export class TaskSummary {
  @Id() id!: string;
  @OneOf(STATE_NAMES) state!: StateName;
  @Flag({ description: 'Whether it still takes an answer.' }) open!: boolean;
  @Flag({ description: 'Whether a takeover lasts, also while the task waits for its caller.' }) withPerson!: boolean;
  @Nested(TaskSender) from!: TaskSender;
  @OneOf(TRUST_MARKS) trust!: Trust;
  @Content({ description: 'The start of its first message.' }) preview!: string;
  @Nested(ItemStatus, { nullable: true, description: 'Its held message, or else the oldest that is not dealt with.' })
  item!: ItemStatus | null;
  @Text() contextId!: string;
  @Whole() hop!: number;
  @Id({ nullable: true, description: 'The task that it was sent again as.' }) resentAs!: string | null;
  @Time() createdAt!: Date;
  @Time() updatedAt!: Date;
}

export class ThreadQuery {
  @Whole({ optional, description: 'Leaves out the events up to this seq.' }) after = 0;
}

export class ArtifactText {
  @Content() id!: string;
  @Content({ optional }) name?: string;
  @Content() text!: string;
  @Flag({ description: 'Whether it continues the artifact with this ID.' }) append!: boolean;
}

export class ThreadEvent {
  @Whole() seq!: number;
  @OneOf(['caller', 'agent', 'server']) author!: 'caller' | 'agent' | 'server';
  @Text({ nullable: true, description: "Who wrote it in the agent's place." }) operator!: string | null;
  @OneOf(TRUST_MARKS, { description: "The mark on the caller's messages, as of this event." }) trust!: Trust;
  @OneOf(STATE_NAMES, { nullable: true }) state!: StateName | null;
  @Content({ nullable: true }) text!: string | null;
  @Flag({ description: 'False for progress and notices.' }) inHistory!: boolean;
  @OneOf(ASIDE_KINDS, {
    nullable: true,
    description:
      'Set on what the caller is never shown. The agent\'s: "progress" and "answer" that need approval, and a "question". An operator\'s, with the note as text: "approved", "edited" (and approved), "declined", "handed-back" (with no decision).',
  })
  aside!: AsideKind | null;
  @Nested(ArtifactText, { list: MANY }) artifacts!: ArtifactText[];
  @Nested(FileView, { list: MANY, description: 'Those of its text and its artifacts. An inline one has a data: URL.' })
  files!: FileView[];
  @Time() createdAt!: Date;
}

export class HeldView {
  @OneOf(HOLD_REASONS) reason!: HoldReason;
  @Time() since!: Date;
  @Content({ nullable: true, description: "The held answer, or the agent's question." }) text!: string | null;
  @OneOf(REPLY_STATES, { nullable: true, description: 'Of a held answer.' }) state!: ReplyState | null;
  @Nested(ArtifactText, { list: MANY, description: 'Those that go out with a held answer, unless it is edited.' })
  artifacts!: ArtifactText[];
  @Nested(FileView, { list: MANY, description: 'Those that an approval lets through.' }) files!: FileView[];
  @Content({ nullable: true, description: 'The metadata and descriptions that go along, as lines of JSON.' })
  extras!: string | null;
}

export class ThreadView extends TaskSummary {
  @Nested(HeldView, { nullable: true, description: 'What waits for a person.' }) held!: HeldView | null;
  @Nested(ThreadEvent, { list: MANY }) events!: ThreadEvent[];
}

export class HopTask {
  @Id() id!: string;
  @Handle() agent!: string;
  @Nested(TaskSender) from!: TaskSender;
  @OneOf(STATE_NAMES) state!: StateName;
  @Content() preview!: string;
}

export class Hop {
  @Whole() hop!: number;
  @Nested(HopTask, { nullable: true, description: 'Null in another workspace, or once deleted.' })
  task!: HopTask | null;
}

export class ChainView {
  @Nested(Hop, { list: 1000, description: 'First hop first.' }) hops!: Hop[];
}

export class OperatorReply {
  @Content() text!: string;
  @Nested(UploadedPart, {
    optional,
    list: LIMITS.parts - 1,
    description: 'The parts that uploads for this task have answered.',
  })
  files?: UploadedPart[];
  @OneOf(REPLY_STATES, { optional, default: 'completed' }) state: ReplyState = 'completed';
  @Whole({ optional, description: 'The last event that you have read. A later message refuses the reply.' })
  seenSeq?: number;
}

export class Approval {
  @Content({ optional, description: 'Replaces a held answer, and all its artifacts.' }) text?: string;
  @Content({ optional, description: 'Never shown to the caller. With a message, the agent gets it.' }) note?: string;
  @Whole({ optional, description: 'The last event that you have read. Anything newer refuses the approval.' })
  seenSeq?: number;
}

export class HandBack {
  @Content({ optional, description: 'For the agent. The caller never sees it.' }) note?: string;
  @Flag({ optional, description: 'Your yes or no to what the agent asked.' }) approved?: boolean;
  @Whole({ optional, description: 'The last event that you have read. Anything newer refuses the call.' })
  seenSeq?: number;
}
