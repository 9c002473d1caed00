import { Injectable } from '@nestjs/common';
import { isId, type LeasedItem, type ReplyState } from '#protocol';
import { DomainError, Log, stateName } from '../common/index.js';
import { AnsweringService, type Lease, LeaseService } from '../inbox/index.js';
import type { Exchange } from './exchange.js';
import { type Attachment, McpFiles, partsWith } from './files.service.js';
import { McpRepository } from './mcp.repository.js';
import { itemView } from './views.js';

const HELD = "Your reply waits for a person's approval. If they want it changed, next_message brings the task back.";

/** The inbox for a model, which knows tasks by their IDs while the server holds the leases. */
@Injectable()
export class ReceivingService {
  constructor(
    private readonly leases: LeaseService,
    private readonly answering: AnsweringService,
    private readonly files: McpFiles,
    private readonly rows: McpRepository,
    private readonly log: Log,
  ) {}

  async next(exchange: Exchange, waitSeconds: number): Promise<object> {
    const [item] = await this.leases.poll(exchange, { waitSeconds });
    if (!item) return { kind: 'none', next: exchange.agent.paused ? 'You are paused.' : 'Nothing is waiting.' };
    // Should this fail too, the lease runs out and the item comes back.
    const settle = (delivered: boolean) =>
      this.settle(exchange, item, delivered).catch((error: unknown) => {
        if (!(error instanceof DomainError)) this.log.warn('An item taken over MCP was left to its lease', error);
      });
    try {
      await this.rows.keepLease(exchange.client, item);
    } catch (error) {
      await settle(false);
      throw error;
    }
    void exchange.delivered.then(settle);
    return itemView(item);
  }

  async reply(
    exchange: Exchange,
    taskId: string,
    text: string,
    state: ReplyState,
    files?: Attachment[],
  ): Promise<object> {
    const lease = await this.leaseOn(exchange, taskId);
    const parts = await this.files.stored(lease, partsWith(text, files));
    const receipt = await this.answering.reply(lease, { state, parts });
    if (receipt.heldFor) return { taskId, state: 'held', next: HELD };
    if (receipt.state !== 'TASK_STATE_SUBMITTED') return { taskId, state };
    return { taskId, state: stateName(receipt.state), next: 'The sender has written again. Call next_message.' };
  }

  async askPerson(exchange: Exchange, taskId: string, text: string): Promise<object> {
    await this.answering.askPerson(await this.leaseOn(exchange, taskId), text);
    return { taskId, next: 'Leave this task for now. next_message brings it back once a person has decided.' };
  }

  async reportProgress(exchange: Exchange, taskId: string, text: string | undefined): Promise<object> {
    const { leaseExpiresAt } = await this.answering.progress(await this.leaseOn(exchange, taskId), { text });
    return { taskId, yoursUntil: leaseExpiresAt.toISOString() };
  }

  private async settle({ agent }: Exchange, item: LeasedItem, delivered: boolean): Promise<void> {
    const lease = { agentId: agent.id, itemId: item.id, leaseToken: item.leaseToken };
    if (!delivered) await this.answering.release(lease, { unstarted: true });
    else if (item.kind !== 'message') await this.answering.ack(lease);
  }

  private async leaseOn({ agent, client }: Exchange, taskId: string): Promise<Lease> {
    const lease = isId(taskId) ? await this.rows.leaseOn(taskId, agent.id, client) : undefined;
    if (lease) return lease;
    throw new DomainError(
      'not-found',
      'TASK_NOT_TAKEN',
      'next_message has given you no message with that taskId. To write in a task that you sent, use send_message.',
    );
  }
}
