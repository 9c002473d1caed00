import { Injectable } from '@nestjs/common';
import { isId, type TaskState } from '#protocol';
import { digest, DomainError, type HoldReason, notFound, withoutCredentials } from '../../common/index.js';
import type { FileSender } from '../../files/index.js';
import { AnswerFiles } from '../answer-files.js';
import type { ItemDraft } from '../changing/item-draft.js';
import type { TaskDraft } from '../changing/task-draft.js';
import {
  acknowledge,
  askPerson,
  type Clearance,
  type Failure,
  failureAsTold,
  type FaultReport,
  leaveAtWork,
  type Progress,
  type Release,
  release,
  renewLease,
  type Reply,
  reply,
  reportFault,
  reportProgress,
} from '../changing/transitions/index.js';
import { agentPaused, leaseLost, taskFinished } from '../inbox-errors.js';
import { OutputScreen, type Proposal } from '../screening/output-screen.js';
import type { Output } from '../screening/sent-output.js';

const ACKED = 'ack';
const outcomeOf = (call: object) => digest(JSON.stringify(call)).slice(0, 32);

export interface Lease {
  agentId: string;
  itemId: string;
  leaseToken: string;
  /** Set if its holder relays another server's words, which enter the workspace. */
  abroad?: boolean;
}

export interface Receipt {
  taskId: string;
  /** Of a message: where its task stands now. */
  state?: TaskState;
  /** Set while the item waits for a person, as an answer that needs approval does. */
  heldFor?: HoldReason;
}

interface Leased {
  now: Date;
  item: ItemDraft;
  task: TaskDraft | undefined;
}

const receiptOf = ({ item, task }: Leased): Receipt => ({
  taskId: item.row.taskId,
  state: task?.row.state,
  heldFor: item.row.heldFor ?? undefined,
});

function assertLeased({ item, task }: Leased, { leaseToken }: Lease): void {
  if (item.row.kind === 'message' && !task?.isOpen) throw taskFinished();
  if (!item.isLeasedWith(leaseToken)) throw leaseLost();
}

function assertNotPaused({ item }: Leased): void {
  if (item.row.paused)
    throw agentPaused('You are paused. Your lease stands still, so try again after you are resumed.');
}

function taskToAnswer({ item, task }: Leased): TaskDraft {
  if (task) return task;
  throw new DomainError(
    'invalid',
    'NOT_A_MESSAGE',
    `An item of the kind "${item.row.kind}" takes no reply or progress. Ack it.`,
  );
}

/** What the holder of a lease can do with it. */
@Injectable()
export class AnsweringService {
  constructor(
    private readonly screen: OutputScreen,
    private readonly files: AnswerFiles,
  ) {}

  reply(lease: Lease, given: Reply): Promise<Receipt> {
    const outcome = outcomeOf(given);
    return this.say(lease, given, (leased, stored) => {
      if (leased.item.leaseEndedWith(lease.leaseToken, outcome)) return { make: () => receiptOf(leased) };
      assertLeased(leased, lease);
      assertNotPaused(leased);
      const task = taskToAnswer(leased);
      const make = (clearance: Clearance) => {
        reply(task, leased.item, stored, outcome, clearance);
        return receiptOf(leased);
      };
      return { to: task, make };
    });
  }

  progress(lease: Lease, given: Progress): Promise<{ leaseExpiresAt: Date }> {
    const { text, artifact, lastChunk } = given;
    const output = { parts: text === undefined ? undefined : [{ text }], artifacts: artifact && [artifact] };
    return this.say(lease, { ...output, unfinished: true, lastChunk }, (leased, stored) => {
      assertLeased(leased, lease);
      assertNotPaused(leased);
      const task = text !== undefined || artifact ? taskToAnswer(leased) : undefined;
      const make = (clearance: Clearance) => {
        if (task) reportProgress(task, { ...given, artifact: stored.artifacts?.[0] }, clearance);
        return {
          leaseExpiresAt: new Date(leased.now.getTime() + renewLease(leased.item, given.resumesAttempt) * 1000),
        };
      };
      return { to: task, make };
    });
  }

  /** The sender that an upload for this answer counts against. Throws unless the lease could reply now. */
  async fileSender(lease: Lease): Promise<FileSender> {
    await this.act(lease, (leased) => {
      assertLeased(leased, lease);
      assertNotPaused(leased);
      taskToAnswer(leased);
    });
    return this.files.senderFor(lease);
  }

  ack(lease: Lease): Promise<Receipt> {
    return this.say(lease, {}, (leased) => {
      if (leased.item.leaseEndedWith(lease.leaseToken, ACKED)) return { make: () => receiptOf(leased) };
      assertLeased(leased, lease);
      if (leased.task) assertNotPaused(leased);
      const make = (clearance: Clearance) => {
        acknowledge(leased.task, leased.item, ACKED, clearance);
        return receiptOf(leased);
      };
      // It says nothing, but lets go the chunks that were withheld.
      return { to: leased.task, make };
    });
  }

  /** The question is for the agent's own operators, so it is not moderated. */
  askPerson(lease: Lease, text: string): Promise<Receipt> {
    const outcome = outcomeOf({ question: text });
    return this.act(lease, (leased) => {
      if (leased.item.leaseEndedWith(lease.leaseToken, outcome)) return receiptOf(leased);
      assertLeased(leased, lease);
      assertNotPaused(leased);
      askPerson(taskToAnswer(leased), leased.item, withoutCredentials(text), outcome);
      return receiptOf(leased);
    });
  }

  leaveAtWork(lease: Lease): Promise<void> {
    return this.act(lease, (leased) => {
      assertLeased(leased, lease);
      leaveAtWork(taskToAnswer(leased), leased.item);
    });
  }

  release(lease: Lease, how: Release): Promise<void> {
    return this.act(lease, (leased) => {
      assertLeased(leased, lease);
      release(leased.task, leased.item, how);
    });
  }

  /** `report.failure` is in the server's words. `said` replaces them with the agent's, which are moderated. */
  reportFault(lease: Lease, report: FaultReport, said?: Failure): Promise<void> {
    return this.say(lease, { parts: said && [{ text: said.why }] }, (leased) => {
      assertLeased(leased, lease);
      if (report.fault === 'message') assertNotPaused(leased);
      const make = () => {
        const failure = said && leased.task ? failureAsTold(leased.task, said) : report.failure;
        reportFault(leased.task, leased.item, { ...report, failure });
      };
      return { to: said && leased.task, make };
    });
  }

  /** A move that adds none of the agent's words. */
  private act<Result>(lease: Lease, move: (leased: Leased) => Result): Promise<Result> {
    return this.say(lease, {}, (leased) => ({ make: () => move(leased) }));
  }

  private async say<Said extends Output, Result>(
    lease: Lease,
    output: Said,
    propose: (leased: Leased, stored: Said) => Proposal<Result>,
  ): Promise<Result> {
    if (!isId(lease.itemId)) throw notFound('inbox item');
    const itemId = lease.itemId.toLowerCase();
    return this.files.around(lease, output, (stored) =>
      this.screen.apply(
        { agentId: lease.agentId, itemIds: [itemId] },
        { ...stored, abroad: lease.abroad },
        (drafts) => {
          const item = drafts.item(itemId);
          if (item?.row.agentId !== lease.agentId) throw notFound('inbox item');
          return propose({ now: drafts.now, item, task: drafts.taskOf(item) }, stored);
        },
      ),
    );
  }
}
