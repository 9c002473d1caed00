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
import { ItemsRepository, type LeasedDetails, type LeaseWish } from './items.repository.js';
import { SleepingPolls } from './sleeping-polls.js';

export interface Poll {
  agent: AgentCaller;
  abort: AbortSignal;
  /** Throws if the poll's credential no longer holds. */
  confirmAccess(): Promise<unknown>;
}

const hasEnded = (poll: Poll) => poll.abort.aborted;

function wishOf(agentId: string, { max = 1, kinds = [...ITEM_KINDS], leaseSeconds }: LeaseRequest): LeaseWish {
  return { agentId, kinds: [...new Set(kinds)], max, seconds: leaseSeconds };
}

@Injectable()
export class LeaseService {
  constructor(
    private readonly items: ItemsRepository,
    private readonly answering: AnsweringService,
    private readonly conversations: Conversations,
    private readonly fileUrls: FileUrls,
    private readonly presence: Presence,
    private readonly sleeping: SleepingPolls,
    private readonly signals: Signals,
  ) {}

  /** Leases what is ready now. */
  async lease(agentId: string, request: LeaseRequest): Promise<LeasedItem[]> {
    return this.shown(agentId, await this.items.lease(wishOf(agentId, request)));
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

  private async shown(agentId: string, leased: LeasedDetails[]): Promise<LeasedItem[]> {
    const items = await this.conversations.views(leased, (item) =>
      leasedItemView(item, this.fileUrls.signerFor(item.taskId, item.leaseToken)),
    );
    // The database knows what the tasks weigh, and an item also has its text and its conversation.
    const fitting = withinBudget(items);
    await this.giveBack(agentId, items.slice(fitting.length));
    return fitting;
  }

  /** At no cost in attempts. One that was canceled or leased again meanwhile needs no giving back. */
  private async giveBack(agentId: string, items: Pick<LeasedItem, 'id' | 'leaseToken'>[]): Promise<void> {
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
    const wish = wishOf(agent.id, request);
    const takesMessages = wish.kinds.includes('message');
    const mail: SignalName[] = takesMessages ? [`inbox:${agent.id}`, `messages:${agent.id}`] : [`inbox:${agent.id}`];
    const watch = new Watch(this.signals, [...mail, `access:${agent.id}`, `access:${agent.credentialId}`], abort);
    try {
      for (let raised = mail; ;) {
        const items = raised.some((name) => mail.includes(name)) ? await this.lease(agent.id, request) : [];
        if (items.length > 0 || Date.now() >= deadline) return items;
        const endSleep = takesMessages ? this.sleeping.add(wish, watch.interrupt) : undefined;
        raised = await watch.next(deadline - Date.now());
        const handed = (await endSleep?.()) ?? [];
        if (!(await this.mayGoOn(poll, handed))) return [];
        if (handed.length > 0) return await this.shown(agent.id, handed);
      }
    } finally {
      watch.close();
    }
  }

  /** Throws if the poll's access has ended. One that does not go on gives back what was leased for it in its sleep. */
  private async mayGoOn(poll: Poll, handed: LeasedDetails[]): Promise<boolean> {
    let goesOn = false;
    try {
      if (!hasEnded(poll)) goesOn = await poll.confirmAccess().then(() => true);
      return goesOn;
    } finally {
      if (!goesOn) await this.giveBack(poll.agent.id, handed);
    }
  }
}
