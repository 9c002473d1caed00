import { Injectable, type OnModuleInit } from '@nestjs/common';
import {
  type AttemptOutcome,
  type DeliveryHandler,
  type DeliveryWithoutAgent,
  Outbox,
  withRecipient,
} from '../../outbox/index.js';
import type { Alert } from '../alert.js';
import { ChannelsRepository } from '../channels/channels.repository.js';
import { AlertSender } from './alert-sender.js';

@Injectable()
export class AlertDeliveryHandler implements DeliveryHandler<Alert>, OnModuleInit {
  readonly kind = 'alert';
  readonly queue = { of: 'webhook' };

  constructor(
    private readonly outbox: Outbox,
    private readonly channels: ChannelsRepository,
    private readonly sender: AlertSender,
  ) {}

  onModuleInit(): void {
    this.outbox.register(this);
  }

  /** Often, because the channel's next alert waits for this one: within a minute for an hour, then for about a day. */
  retryDelay(attempt: number): number | undefined {
    if (attempt <= 80) return Math.min(5 * attempt, 45);
    return attempt <= 360 ? 300 : undefined;
  }

  async deliver(
    { id, createdAt, payload }: DeliveryWithoutAgent<Alert>,
    stopping: AbortSignal,
  ): Promise<AttemptOutcome> {
    const channel = await this.channels.find(payload.channelId);
    if (!channel) return { result: 'skipped', detail: 'The channel has been deleted.' };
    return withRecipient(channel.target, await this.sender.send(channel, { ...payload, id, createdAt }, stopping));
  }
}
