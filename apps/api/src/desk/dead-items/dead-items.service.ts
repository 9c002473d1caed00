import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '#database';
import { isId } from '#protocol';
import type { Principal } from '../../access/index.js';
import type { Agent } from '../../agents/index.js';
import { actorOf, AuditService } from '../../audit/index.js';
import { DomainError, notFound } from '../../common/index.js';
import { CURSOR_SHAPES, decodeCursor, mapPage, type Page, type PageQuery, toPage } from '../../http/index.js';
import {
  type Accepted,
  AcceptService,
  type Bookkeeper,
  deadItemNotFound,
  type Decision,
  type Origin,
  type AcceptStep,
  SteppingInService,
} from '../../inbox/index.js';
import { type AuditInstead, taskLabel } from '../interventions.service.js';
import { itemPreview } from '../item-preview.js';
import type { DeadItemView } from './dead-items.dto.js';
import { type DeadItem, DeadItemsRepository } from './dead-items.repository.js';

function deadItemView(item: DeadItem): DeadItemView {
  const { id, attempt, problem, createdAt } = item;
  return { id, ...itemPreview(item), attempt, problem, createdAt };
}

/** Writes the entry for what became of an item. */
type Entry = (transaction: Queryable, to: string) => Promise<void>;

/** A refusal is thrown, and so not counted, because it is the operator who is refused and not the sender. */
function acceptedOrThrown(decision: Decision): Accepted {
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
    private readonly database: Database,
  ) {}

  async list(agent: Agent, { cursor, limit }: PageQuery): Promise<Page<DeadItemView>> {
    const rows = await this.items.newestFirst(agent.id, decodeCursor(cursor, CURSOR_SHAPES.number), limit + 1);
    return mapPage(
      toPage(rows, limit, (row) => row.position),
      deadItemView,
    );
  }

  /** Returns the task that the agent gets: a new one for a message, since the old one has failed for good. */
  async resend(who: Principal, agent: Agent, id: string, instead?: AuditInstead): Promise<string> {
    const item = await this.find(agent, id);
    const entry = instead ?? this.entry(who, agent, item.taskId, 'item.resend');
    if (item.kind === 'message') return this.resendMessage(agent, item, entry);
    await this.database.transaction(async (transaction) => {
      await this.steppingIn.revive(transaction, agent.id, item.id);
      await entry(transaction, 'waiting');
    });
    return item.taskId;
  }

  async dismiss(who: Principal, agent: Agent, id: string, instead?: AuditInstead): Promise<void> {
    const item = await this.find(agent, id);
    const entry = instead ?? this.entry(who, agent, item.taskId, 'item.dismiss');
    await this.database.transaction(async (transaction) => {
      await this.steppingIn.dismiss(transaction, agent.id, item.id);
      await entry(transaction, 'dismissed');
    });
  }

  /** Doing it twice changes nothing. */
  async restore(who: Principal, agent: Agent, id: string): Promise<void> {
    const item = isId(id) ? await this.items.findRestorable(agent.id, id) : undefined;
    if (!item) throw notFound('dismissed item');
    const entry = this.entry(who, agent, item.taskId, 'item.restore', 'dismissed');
    await this.database.transaction(async (transaction) => {
      if (await this.steppingIn.restore(transaction, agent.id, item.id)) await entry(transaction, 'failed');
    });
  }

  private entry(who: Principal, agent: Agent, taskId: string, action: string, from = 'failed'): Entry {
    return (transaction, to) => {
      const record = this.audit.recorder(transaction, actorOf(who));
      return record(agent.workspaceId, action, agent.handle, { [taskLabel(taskId)]: { from, to } });
    };
  }

  private async resendMessage(agent: Agent, item: DeadItem, entry: Entry): Promise<string> {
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
    const commit = (store: AcceptStep) =>
      this.database.transaction(async (transaction) => {
        const decision = acceptedOrThrown(await store(transaction));
        await this.steppingIn.closeResent(transaction, agent.id, item.id);
        await this.steppingIn.carryOver(transaction, item, decision.taskId);
        await entry(transaction, taskLabel(decision.taskId));
        return decision;
      });
    const books: Bookkeeper = {
      begin: (step, stores) => (stores ? commit(step) : step().then(acceptedOrThrown)),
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
