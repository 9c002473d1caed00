import { Injectable } from '@nestjs/common';
import { isId } from '#protocol';
import type { Principal } from '../../access/index.js';
import type { Agent } from '../../agents/index.js';
import { actorOf, AuditService, type RecordChange } from '../../audit/index.js';
import { DomainError } from '../../common/index.js';
import { CURSOR_SHAPES, decodeCursor, mapPage, type Page, type PageQuery, toPage } from '../../http/index.js';
import {
  type Accepted,
  AcceptService,
  type Bookkeeper,
  deadItemNotFound,
  type Decision,
  type Origin,
  type Step,
  SteppingInService,
} from '../../inbox/index.js';
import { taskLabel } from '../interventions.service.js';
import type { DeadItemView } from '../operator-inbox.dto.js';
import { senderView } from '../senders.js';
import { previewOf } from '../threads/task-summary.js';
import { type DeadItem, DeadItemsRepository } from './dead-items.repository.js';

function deadItemView(item: DeadItem): DeadItemView {
  const { id, kind, taskId, mark: trust, attempt, problem, createdAt, notice } = item;
  const from = notice?.from ?? senderView(item);
  return {
    id,
    kind,
    taskId,
    from,
    trust,
    preview: previewOf(notice?.message ?? item.message),
    attempt,
    problem,
    createdAt,
  };
}

function recordOn(record: RecordChange, agent: Agent, item: DeadItem, action: string, to: string): Promise<void> {
  return record(agent.workspaceId, action, agent.handle, { [taskLabel(item.taskId)]: { from: 'out of attempts', to } });
}

/** A refusal is thrown, and so not counted, because it is the operator who is refused and not the sender. */
function unlessRefused(decision: Decision): Accepted {
  if ('refusal' in decision) throw decision.refusal;
  return decision;
}

/** Items that were given up wait here for an operator. */
@Injectable()
export class DeadItemsService {
  constructor(
    private readonly items: DeadItemsRepository,
    private readonly inbox: AcceptService,
    private readonly steppingIn: SteppingInService,
    private readonly audit: AuditService,
  ) {}

  async list(agent: Agent, { cursor, limit }: PageQuery): Promise<Page<DeadItemView>> {
    const rows = await this.items.newestFirst(agent.id, decodeCursor(cursor, CURSOR_SHAPES.number), limit + 1);
    return mapPage(
      toPage(rows, limit, (row) => row.position),
      deadItemView,
    );
  }

  /** Returns the task that the agent gets: a new one for a message, since the old one has failed for good. */
  async resend(who: Principal, agent: Agent, id: string): Promise<string> {
    const item = await this.find(agent, id);
    if (item.kind === 'message') return this.resendMessage(who, agent, item);
    await this.audit.change(actorOf(who), async (transaction, record) => {
      await this.steppingIn.revive(transaction, agent.id, item.id);
      await recordOn(record, agent, item, 'item.resend', 'waiting');
    });
    return item.taskId;
  }

  async dismiss(who: Principal, agent: Agent, id: string): Promise<void> {
    const item = await this.find(agent, id);
    await this.audit.change(actorOf(who), async (transaction, record) => {
      await this.steppingIn.dismiss(transaction, agent.id, item.id);
      await recordOn(record, agent, item, 'item.dismiss', 'dismissed');
    });
  }

  private async resendMessage(who: Principal, agent: Agent, item: DeadItem): Promise<string> {
    const { callerId, sender, trust, parentTaskId, message, contextId } = item;
    if (sender.kind === 'key') {
      throw new DomainError(
        'conflict',
        'INVOKE_OVER',
        'That was an invoke, and nobody is waiting for its answer any more.',
      );
    }
    const alongWith = await this.items.otherMessages(item);
    const origin: Origin = { via: 'resend', callerId, sender, trust, parentTaskId, alongWith };
    const commit = (store: Step) =>
      this.audit.change(actorOf(who), async (transaction, record) => {
        const decision = unlessRefused(await store(transaction));
        await this.steppingIn.dismiss(transaction, agent.id, item.id);
        await this.steppingIn.carryOver(transaction, item, decision.taskId);
        await recordOn(record, agent, item, 'item.resend', taskLabel(decision.taskId));
        return decision;
      });
    const books: Bookkeeper = {
      begin: (step, stores) => (stores ? commit(step) : step().then(unlessRefused)),
      afterModeration: commit,
    };
    return (await this.inbox.accept({ agent, origin, message: { ...message, contextId } }, books)).taskId;
  }

  private async find(agent: Agent, id: string): Promise<DeadItem> {
    const item = isId(id) ? await this.items.find(agent.id, id) : undefined;
    if (!item) throw deadItemNotFound();
    return item;
  }
}
