import {
  type Fault,
  FAULTS,
  ITEM_KINDS,
  type ItemKind,
  type JsonObject,
  LIMITS,
  REPLY_STATES,
  type ReplyState,
  SENDER_KINDS,
  type SenderKind,
  TASK_STATES,
  TRUST_MARKS,
} from '#protocol';
import { AGENTS_ITEM_STATES, HOLD_REASONS, invalidField } from '../common/index.js';
import { Code, Content, Flag, Handle, HttpUrl, Id, Json, Nested, OneOf, Text, Time, Whole } from '../http/index.js';
import { readArtifact, readParts, WireObject } from '../tasks/index.js';
import type { Progress, Reply } from './changing/transitions/index.js';

const optional = true;

export class LeaseBody {
  @Whole({ optional, min: 1, max: LIMITS.leaseBatch, default: 1 }) max?: number;
  @Whole({ optional, max: LIMITS.pollSeconds, default: 0 }) waitSeconds?: number;
  @Whole({ optional, min: 1, max: LIMITS.leaseSeconds, description: "The default is the agent's setting." })
  leaseSeconds?: number;
  @OneOf(ITEM_KINDS, { optional, list: ITEM_KINDS.length, description: 'Leases only these kinds.' }) kinds?: ItemKind[];
}

export class AckBody {
  @Text({ min: 1, max: 200 }) leaseToken!: string;
}

export class ReleaseBody extends AckBody {
  @Whole({ optional, max: LIMITS.leaseSeconds }) delaySeconds?: number;
  @Flag({ optional, description: 'No work was done: it costs no attempt and no back-off.' }) unstarted?: boolean;
}

export class AskPersonBody extends AckBody {
  @Content({ description: "For the agent's operators. The caller never sees it." }) text!: string;
}

export class FailBody extends AckBody {
  @OneOf(FAULTS, {
    description: '"answerer" and "unclear" are tried again, "silent" only when asked, and "message" fails.',
  })
  fault!: Fault;
  @Code({ optional, description: 'A name for programs and metrics, such as HTTP_401.' }) reason = 'AGENT_FAILED';
  @Text({ optional, max: LIMITS.faultDetailCharacters, description: "For the agent's operators." }) detail =
    'The agent failed.';
  @Whole({ optional, max: LIMITS.retryAfterSeconds, description: 'The least rest.' }) retryAfterSeconds?: number;
  @Content({ optional, description: 'With the fault "message": what the caller is told.' }) text?: string;
  @OneOf(['failed', 'rejected'], { optional, description: 'With text: how the task ends.' }) state?:
    'failed' | 'rejected';
}

export class AnswerBody {
  @Content({ optional }) text?: string;
  @Json({ optional, list: LIMITS.parts, description: 'A2A parts, in place of text.' }) parts?: JsonObject[];
  @Json({ optional, list: LIMITS.parts, description: 'A2A artifacts. Without them, the answer is the one artifact.' })
  artifacts?: JsonObject[];
  @OneOf(REPLY_STATES, { optional, default: 'completed' }) state: ReplyState = 'completed';
}

export class ReplyBody extends AnswerBody {
  @Text({ min: 1, max: 200 }) leaseToken!: string;
}

class ItemReplyBody extends ReplyBody {
  @Text({ min: 1, max: 200, description: "The item's." }) id!: string;
}

export class RepliesBody {
  @Nested(ItemReplyBody, { list: LIMITS.leaseBatch }) replies!: ItemReplyBody[];
}

export class ProgressBody extends AckBody {
  @Content({ optional }) text?: string;
  @Json({ optional, description: 'An A2A artifact, or a chunk of one.' }) artifact?: JsonObject;
  @Flag({ optional, description: 'Adds the parts to the artifact with the same artifactId.' }) append?: boolean;
  @Flag({ optional }) lastChunk?: boolean;
  @Whole({ optional, min: 1, description: 'The work of this earlier attempt goes on, so the new lease costs none.' })
  resumesAttempt?: number;
}

export function replyOf(body: AnswerBody): Reply {
  if ((body.text === undefined) === (body.parts === undefined))
    throw invalidField('text', 'or parts is required, but not both');
  const wire = new WireObject(body);
  return {
    state: body.state,
    parts: body.text === undefined ? readParts(wire) : [{ text: body.text }],
    artifacts: body.artifacts && wire.children('artifacts', LIMITS.parts).map(readArtifact),
  };
}

export function progressOf({ text, artifact: given, append, lastChunk, resumesAttempt }: ProgressBody): Progress {
  const artifact = given && readArtifact(new WireObject(given, 'artifact'));
  if (append && artifact?.artifactId === undefined)
    throw invalidField('artifact.artifactId', 'is required with append');
  return { text, artifact, append, lastChunk, resumesAttempt };
}

export class SenderView {
  @OneOf(SENDER_KINDS) kind!: SenderKind;
  @Handle({ optional }) handle?: string;
  @Text({ optional }) workspace?: string;
  @Text({ optional, description: 'Of a guest that came with a JWT: its "sub".' }) subject?: string;
  @Id({ optional, description: 'Beside a subject.' }) guestId?: string;
}

class ConversationTurnView {
  @Id() taskId!: string;
  @OneOf(['ROLE_USER', 'ROLE_AGENT']) role!: string;
  @Content() text!: string;
  @OneOf(TRUST_MARKS) trust!: string;
}

class PersonsDecisionView {
  @Content({ nullable: true }) note!: string | null;
  @Flag({ nullable: true, description: 'Null if the operator said neither yes nor no.' }) approved!: boolean | null;
}

export class FileView {
  @Content({ description: 'As its sender wrote it. Never use it as a path.' }) filename!: string;
  @Text() mediaType!: string;
  @Whole() bytes!: number;
  @HttpUrl({ description: 'Needs no header. It lasts an hour, or as long as the lease that it came with.' })
  url!: string;
}

class ItemView {
  @Id() id!: string;
  @OneOf(ITEM_KINDS) kind!: string;
  @Whole() attempt!: number;
  @Id() taskId!: string;
  @Text() contextId!: string;
  @Text({ description: 'Stable for one conversation, and safe as a file name.' }) conversationKey!: string;
  @Json({ description: 'The A2A message.' }) message!: object;
  @Content({ description: "The message's parts as one string." }) text!: string;
  @Nested(FileView, { optional, list: LIMITS.parts, description: "The stored files among the message's parts." })
  files?: FileView[];
  @Json({ list: LIMITS.taskMessages, description: "The task's earlier messages." }) history!: object[];
  @Nested(ConversationTurnView, {
    optional,
    list: LIMITS.conversationTurns,
    description: "Of a message, unless it is an invoke: the same caller's earlier tasks in this context.",
  })
  conversation?: ConversationTurnView[];
  @Nested(SenderView) from!: SenderView;
  @OneOf(TRUST_MARKS) trust!: string;
  @Nested(PersonsDecisionView, { optional, description: 'What an operator decided. Only the server sets it.' })
  person?: PersonsDecisionView;
  @Whole({ optional, description: 'With person: higher with each decision on this item.' }) round?: number;
  @OneOf([...REPLY_STATES, 'submitted'], { optional, description: 'Of an answer.' }) state?: string;
  @Id({ optional, description: 'Of an answer: the task in hand when this one was sent.' }) parentTaskId?: string;
  @Text({ optional, description: 'W3C Trace Context, if its message came with that header.' }) traceparent?: string;
  @Time() createdAt!: string;
}

export class WaitingItemView extends ItemView {
  @OneOf(AGENTS_ITEM_STATES) status!: string;
}

class LeasedItemView extends ItemView {
  @Text() leaseToken!: string;
  @Time() leaseExpiresAt!: string;
}

export class LeaseView {
  @Nested(LeasedItemView, { list: LIMITS.leaseBatch }) items!: LeasedItemView[];
}

export class ReceiptView {
  @Id() taskId!: string;
  @OneOf(TASK_STATES, { optional }) state?: string;
  @OneOf(HOLD_REASONS, { optional, description: 'Set while the item waits for a person.' }) heldFor?: string;
}

class ReplyErrorView {
  @Text() code!: string;
  @Content() message!: string;
  @Json({ optional, list: LIMITS.parts }) details?: object[];
}

export class ReplyResultView {
  @Whole({ description: 'The HTTP status that this reply would have got in a call of its own.' }) status!: number;
  @Nested(ReceiptView, { optional }) receipt?: ReceiptView;
  @Nested(ReplyErrorView, { optional }) error?: ReplyErrorView;
  @Whole({ optional, description: 'What its `Retry-After` would have been.' }) retryAfterSeconds?: number;
}

export class ReplyResultsView {
  @Nested(ReplyResultView, { list: LIMITS.leaseBatch, description: 'One for each reply, in order.' })
  results!: ReplyResultView[];
}

export class RenewalView {
  @Time() leaseExpiresAt!: Date;
}
