import type { Artifact, Message, Part } from './a2a.js';
import type { ItemFile } from './files.js';

export const ITEM_KINDS = ['message', 'answer', 'canceled'] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

export const SENDER_KINDS = ['member', 'agent', 'guest', 'key', 'anonymous'] as const;
export type SenderKind = (typeof SENDER_KINDS)[number];

export const REPLY_STATES = ['completed', 'input-required', 'failed', 'rejected'] as const;
export type ReplyState = (typeof REPLY_STATES)[number];

export const TRUST_MARKS = ['team', 'outside'] as const;
export type Trust = (typeof TRUST_MARKS)[number];

export interface Sender {
  kind: SenderKind;
  handle?: string;
  workspace?: string;
  /** Of a guest that came with a JWT: its `sub`, which is outside text, and the guest's own ID. */
  subject?: string;
  guestId?: string;
}

/** A message of an earlier task. */
export interface ConversationTurn {
  taskId: string;
  role: Message['role'];
  text: string;
  /** The agent's own turns are `team`. */
  trust: Trust;
}

/** What an operator decided. Only the server sets it. */
export interface PersonsDecision {
  note: string | null;
  /** Null if the operator said neither yes nor no. */
  approved: boolean | null;
}

export interface InboxItem {
  id: string;
  kind: ItemKind;
  attempt: number;
  taskId: string;
  contextId: string;
  /** The same for every item of one conversation, never shared between callers, and safe as a file name. */
  conversationKey: string;
  message: Message;
  text: string;
  /** The stored files among the message's parts, if it has any. A sender's own URLs are not among them. */
  files?: ItemFile[];
  history: Message[];
  /** Of a message, unless it is an invoke: the same caller's earlier tasks in this context, oldest turn first. */
  conversation?: ConversationTurn[];
  from: Sender;
  trust: Trust;
  /** Of a message that a person has handed back, or has approved with a note. */
  person?: PersonsDecision;
  /** With `person`: higher with each decision. The item keeps its ID, but a new round is new work. */
  round?: number;
  /** Of an `answer`: how the other agent left the task. `submitted` while a later message awaits its own answer. */
  state?: ReplyState | 'submitted';
  /** Of an `answer`: the task that was in hand when this one was sent. */
  parentTaskId?: string;
  /** W3C Trace Context, if its message came with that header or was sent for a task that did. */
  traceparent?: string;
  createdAt: string;
}

export interface LeasedItem extends InboxItem {
  leaseToken: string;
  leaseExpiresAt: string;
}

export interface LeaseRequest {
  max?: number;
  waitSeconds?: number;
  leaseSeconds?: number;
  /** Leases only these kinds, so that a busy agent can still hear of cancels. */
  kinds?: ItemKind[];
}

/** An artifact's ID is made for it when left out. */
export type ArtifactInput = Omit<Artifact, 'artifactId'> & { artifactId?: string };

export interface ReplyRequest {
  leaseToken: string;
  text?: string;
  parts?: Part[];
  artifacts?: ArtifactInput[];
  state?: ReplyState;
}

/** One of several replies in a call. `id` is its item's. */
export type ItemReply = ReplyRequest & { id: string };

/** The artifact that holds a completed task's answer, unless the reply brings its own. */
export const ANSWER_ARTIFACT_ID = 'answer';

export interface ProgressRequest {
  leaseToken: string;
  text?: string;
  artifact?: ArtifactInput;
  append?: boolean;
  lastChunk?: boolean;
  /** The work of this earlier attempt goes on under the new lease, which therefore costs none. */
  resumesAttempt?: number;
}

export interface AskPersonRequest {
  leaseToken: string;
  /** For the agent's operators. The caller never sees it. */
  text: string;
}

export interface ReleaseRequest {
  leaseToken: string;
  delaySeconds?: number;
  unstarted?: boolean;
}

/**
 * Whose fault it is that an item got no answer. `answerer`: plainly its own, as with a wrong key. `unclear`: either's.
 * `silent`: it complained and said nothing else, and may have done the work. `message`: plainly the message's.
 */
export const FAULTS = ['answerer', 'unclear', 'silent', 'message'] as const;
export type Fault = (typeof FAULTS)[number];

/** Marks the status message of a task that waits for its agent to be mended. */
export const IN_TROUBLE = 'AGENT_IN_TROUBLE';

export interface FailRequest {
  leaseToken: string;
  fault: Fault;
  /** A name for programs and metrics, such as `HTTP_401`. */
  reason?: string;
  /** What went wrong, for the agent's operators. */
  detail?: string;
  /** The least rest, as a service's `Retry-After` asks. */
  retryAfterSeconds?: number;
  /** With the fault `message`: what the caller is told, and how its task ends. */
  text?: string;
  state?: 'failed' | 'rejected';
}
