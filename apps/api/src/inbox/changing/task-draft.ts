import { isFinished, LIMITS, type Sender, type TaskState, type Trust } from '#protocol';
import type { ItemState } from '../../common/index.js';
import type { StoredMessage, TaskEvent } from '../../tasks/index.js';
import type { NoticeItem } from '../notice.js';
import type { ItemDraft } from './item-draft.js';

/** What an unfinished task may weigh. The rest is kept for its final answer. */
export const OPEN_TASK_BYTES = LIMITS.taskBytes - LIMITS.requestBytes;

export interface LockedTask {
  id: string;
  agentId: string;
  callerId: string | null;
  sender: Sender;
  trust: Trust;
  contextId: string;
  state: TaskState;
  /** Its final answer is on the way to the calling agent's inbox. */
  answerInTransit: boolean;
  /** A person has taken it over, and not handed it back. */
  withPerson: boolean;
  /** Its agent's `approveAnswers` covers its caller. */
  needsApprovedAnswers: boolean;
  /** The first of the events whose chunks go out only with an approved answer. */
  heldChunksSeq: number | null;
  lastSeq: number;
  statusSeq: number;
  answerSeq: number | null;
  messageCount: number;
  bytes: number;
  parentTaskId: string | null;
  createdAt: string;
  /** Whether the agent has ever leased one of its messages. */
  seen: boolean;
  /** The latest reply that would have completed the task, had no later message been waiting. */
  lastAnswer: StoredMessage | null;
  agent: { handle: string; workspaceId: string; workspace: string; moderated: boolean };
}

/** What the outbox carries to a calling agent's inbox. */
export interface AnswerDelivery {
  item: Omit<NoticeItem, 'id'>;
  /** The state that the task takes once the answer has landed. */
  endsAs?: TaskState;
}

/** A locked task and what is to be added to it. `transitions/` holds the rules; this keeps the books. */
export class TaskDraft {
  readonly events: TaskEvent[] = [];
  readonly answers: AnswerDelivery[] = [];
  readonly notices: NoticeItem[] = [];
  /** Set when this draft finishes the task. */
  ending: { answered: boolean } | undefined;

  /** `messages` are its inbox items, oldest first: at least all that are open. */
  constructor(
    readonly row: LockedTask,
    private readonly messages: ItemDraft[],
  ) {}

  /** Whether it still takes messages, replies, a cancel or expiry. */
  get isOpen(): boolean {
    return !this.row.answerInTransit && !isFinished(this.row.state);
  }

  get openItems(): ItemDraft[] {
    return this.messages.filter((item) => item.isOpen);
  }

  /** Whether its agent's words wait for a person. Once a chunk does, so does the rest of that answer. */
  get holdsAnswers(): boolean {
    return this.row.needsApprovedAnswers || this.row.heldChunksSeq !== null;
  }

  get heldItem(): ItemDraft | undefined {
    return this.itemIn('held');
  }

  closeItems(): void {
    for (const item of this.openItems) item.close();
  }

  itemIn(state: ItemState): ItemDraft | undefined {
    return this.messages.find(({ row }) => row.state === state);
  }

  /** Each unanswered message keeps a place for its reply, so only other messages need to ask. */
  hasRoomFor(bytes: number, extraMessages: number): boolean {
    const messages = this.row.messageCount + this.openItems.length + extraMessages;
    return messages <= LIMITS.taskMessages && this.row.bytes + bytes <= OPEN_TASK_BYTES;
  }

  /** Adds an event, and returns its number. `weight` is what it adds to the task's totals. */
  log(event: Partial<Omit<TaskEvent, 'seq'>> & Pick<TaskEvent, 'author'>, weight = { bytes: 0, messages: 0 }): number {
    const seq = ++this.row.lastSeq;
    this.events.push({ state: null, message: null, inHistory: false, artifacts: null, ...event, seq });
    this.row.bytes += weight.bytes;
    this.row.messageCount += weight.messages;
    if (event.state) {
      this.row.state = event.state;
      this.row.statusSeq = seq;
    }
    return seq;
  }

  toWrite(): object {
    const { id, state, answerInTransit, lastSeq, statusSeq, answerSeq, messageCount, bytes } = this.row;
    return {
      id,
      state,
      answerInTransit,
      lastSeq,
      statusSeq,
      answerSeq,
      messageCount,
      bytes,
      withPerson: this.row.withPerson && this.isOpen,
      heldChunksSeq: this.row.heldChunksSeq,
      afterSeq: lastSeq - this.events.length,
    };
  }
}
