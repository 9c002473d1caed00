import { Injectable } from '@nestjs/common';
import { type SignalName, Signals, Watch } from '#database';
import { type InboxItem, ITEM_KINDS, type LeasedItem, type LeaseRequest } from '#protocol';
import type { AgentCaller } from '../../access/index.js';
import { Presence } from '../../agents/index.js';
import { FileUrls } from '../../files/index.js';
import { CURSOR_SHAPES, decodeCursor, type Page, type PageQuery, toPage, withinBudget } from '../../http/index.js';
import { AnsweringService } from './answering.service.js';
import { Conversations } from './conversations.js';
import { itemView, leasedItemView } from './item-view.js';
import { ItemsRepository } from './items.repository.js';

export interface Poll {
  agent: AgentCaller;
  abort: AbortSignal;
  /** Throws if the poll's credential no longer holds. */
  confirmAccess(): Promise<unknown>;
}

const hasEnded = (poll: Poll) => poll.abort.aborted;

@Injectable()
export class LeaseService {
  constructor(
    private readonly items: ItemsRepository,
    private readonly answering: AnsweringService,
    private readonly conversations: Conversations,
    private readonly fileUrls: FileUrls,
    private readonly presence: Presence,
    private readonly signals: Signals,
  ) {}

  /** Leases what is ready now. */
  async lease(
    agentId: string,
    { max = 1, kinds = [...ITEM_KINDS], leaseSeconds }: LeaseRequest,
  ): Promise<LeasedItem[]> {
    const leased = await this.items.lease(agentId, [...new Set(kinds)], max, leaseSeconds);
    const items = await this.conversations.views(leased, (item) =>
      leasedItemView(item, this.fileUrls.signerFor(item.taskId, item.leaseToken)),
    );
    // The database knows what the tasks weigh, and an item also has its text and its conversation.
    const fitting = withinBudget(items);
    await this.giveBack(agentId, items.slice(fitting.length));
    return fitting;
  }

  /** Leases, waiting until there is something or the time is up. */
  async poll(poll: Poll, request: LeaseRequest): Promise<LeasedItem[]> {
    const agentId = poll.agent.id;
    if (hasEnded(poll)) return [];
    const items = await this.presence.during(agentId, () =>
      request.waitSeconds ? this.waitForItems(poll, request) : this.leaseOnce(agentId, request),
    );
    if (!hasEnded(poll)) return items;
    // Nobody is there to take them.
    await this.giveBack(agentId, items);
    return [];
  }

  async look(agentId: string, { cursor, limit }: PageQuery): Promise<Page<InboxItem & { status: string }>> {
    const rows = await this.items.open(agentId, decodeCursor(cursor, CURSOR_SHAPES.number) ?? '0', limit + 1);
    const likely = withinBudget(rows.slice(0, limit), (row) => row.bytes);
    const details = await this.items.details(likely.map((row) => row.id));
    const views = await this.conversations.views(details, (item) => ({
      ...itemView(item, this.fileUrls.signerFor(item.taskId)),
      status: item.state,
    }));
    const items = withinBudget(views);
    const firstLeft = views[items.length];
    const count = firstLeft ? rows.findIndex((row) => row.id === firstLeft.id) : likely.length;
    return { items, nextCursor: toPage(rows, count, (row) => row.position).nextCursor };
  }

  /** At no cost in attempts. One that was canceled or leased again meanwhile needs no giving back. */
  private async giveBack(agentId: string, items: LeasedItem[]): Promise<void> {
    await Promise.allSettled(
      items.map(({ id, leaseToken }) =>
        this.answering.release({ agentId, itemId: id, leaseToken }, { unstarted: true }),
      ),
    );
  }

  /** A lease skips locked rows. A poll that waits is woken when they are free, but this caller would leave without them. */
  private async leaseOnce(agentId: string, request: LeaseRequest): Promise<LeasedItem[]> {
    const items = await this.lease(agentId, request);
    const asksForMessages = request.kinds?.includes('message') ?? true;
    const skipped = items.length === 0 && asksForMessages && (await this.items.awaitReadyItem(agentId));
    return skipped ? this.lease(agentId, request) : items;
  }

  private async waitForItems(poll: Poll, request: LeaseRequest): Promise<LeasedItem[]> {
    const { agent, abort } = poll;
    const deadline = Date.now() + (request.waitSeconds ?? 0) * 1000;
    const mail: SignalName = `inbox:${agent.id}`;
    const watch = new Watch(this.signals, [mail, `access:${agent.id}`, `access:${agent.credentialId}`], abort);
    try {
      for (let raised: SignalName[] = [mail]; ;) {
        const items = raised.includes(mail) ? await this.lease(agent.id, request) : [];
        if (items.length > 0 || Date.now() >= deadline) return items;
        raised = await watch.next(deadline - Date.now());
        if (abort.aborted) return [];
        await poll.confirmAccess();
      }
    } finally {
      watch.close();
    }
  }
}
