import { Injectable, type OnModuleInit } from '@nestjs/common';
import { OutboundClient } from '#outbound';
import { type Agent, AgentDirectory, AgentsService } from '../../agents/index.js';
import { SecretBox } from '../../common/index.js';
import {
  type AttemptOutcome,
  type Delivery,
  type DeliveryHandler,
  httpRetryDelay,
  Outbox,
  postOnce,
  signedEvent,
} from '../../outbox/index.js';
import { ItemsRepository } from '../leasing/items.repository.js';

/** Without an item it is a test event. */
export interface WakeUp {
  itemId?: string;
}

const skipped = (detail: string): AttemptOutcome => ({ result: 'skipped', detail });

/** Wakes an agent by a POST signed per Standard Webhooks. It carries IDs and no text: the agent then leases. */
@Injectable()
export class WebhookDeliveryHandler implements DeliveryHandler<WakeUp>, OnModuleInit {
  readonly kind = 'webhook';
  readonly queue = { concurrency: 100 };
  readonly retryDelay = httpRetryDelay;

  constructor(
    private readonly outbox: Outbox,
    private readonly directory: AgentDirectory,
    private readonly agents: AgentsService,
    private readonly items: ItemsRepository,
    private readonly outbound: OutboundClient,
    private readonly secrets: SecretBox,
  ) {}

  onModuleInit(): void {
    this.outbox.register(this);
  }

  receiverOf({ agentId }: Delivery<WakeUp>): string {
    return agentId;
  }

  async deliver(delivery: Delivery<WakeUp>, stopping: AbortSignal): Promise<AttemptOutcome> {
    const agent = await this.directory.byId(delivery.agentId);
    if (!agent?.webhookUrl || !agent.sealedWebhookSecret) return skipped('The agent has no webhook any more.');
    const event = await this.eventOf(agent, delivery);
    if (typeof event === 'string') return skipped(event);

    const signed = signedEvent(this.secrets.open(agent.sealedWebhookSecret), delivery.id, event);
    const post = { url: agent.webhookUrl, ...signed, allowSetting: 'RESTANTE_OUTBOUND_ALLOW' };
    const outcome = await postOnce(this.outbound, post, stopping);
    if (outcome.httpStatus === 410) await this.agents.switchOffWebhook(agent);
    return outcome;
  }

  /** The event to send, or why there is none. Resuming, and an item coming back, each wake the agent anew. */
  private async eventOf(agent: Agent, { payload, taskId, createdAt }: Delivery<WakeUp>): Promise<object | string> {
    const about = { agentId: agent.id, handle: agent.handle };
    if (payload.itemId === undefined) return { type: 'inbox.test', timestamp: createdAt, data: about };
    if (agent.haltedAt) return 'The agent is paused.';
    const item = await this.items.brief(payload.itemId);
    if (item?.state !== 'ready') return 'The item is no longer waiting.';
    return {
      type: 'inbox.ready',
      timestamp: createdAt,
      data: { ...about, itemId: payload.itemId, taskId, kind: item.kind },
    };
  }
}
