import { isDeepStrictEqual } from 'node:util';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database } from '#database';
import { Upkeep } from '../../common/index.js';
import { DeliveriesRepository } from '../../outbox/index.js';
import type { Alert } from '../alert.js';
import { ChannelsRepository, type WatchedChannel } from '../channels/channels.repository.js';
import { decide, type Scene } from './decide.js';
import { ReadingsRepository } from './readings.repository.js';
import { sceneOf } from './scene.js';

const EVERY_MS = 5000;
const TIDINGS_LISTED = 20;

/**
 * Finds alerts by comparing each workspace's state with what its channels were last told. So no message pays for them,
 * and a storm costs no more than its first event.
 */
@Injectable()
export class Watcher implements OnModuleInit {
  /** The workspaces that this round has yet to look at. */
  private round: string[] = [];

  constructor(
    private readonly database: Database,
    private readonly channels: ChannelsRepository,
    private readonly readings: ReadingsRepository,
    private readonly deliveries: DeliveriesRepository,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    this.upkeep.add({ name: 'look for alerts', everyMs: EVERY_MS, on: ['alerts:'], run: () => this.lookAtNext() });
  }

  private async lookAtNext(): Promise<boolean> {
    if (this.round.length === 0) this.round = await this.channels.watchedWorkspaceIds();
    const workspaceId = this.round.pop();
    if (workspaceId === undefined) return false;
    // The channels first, so that the state is never older than what another process has told them.
    const channels = await this.channels.watched(workspaceId);
    const [agents, keys] = [await this.readings.agents(workspaceId), await this.readings.keys(workspaceId)];
    const scene = sceneOf(agents, keys, channels[0]?.now.getTime() ?? 0);
    for (const channel of channels) await this.tell(workspaceId, channel, scene);
    return this.round.length > 0;
  }

  /** The alert commits with the memory of it, and only for the first process that gets there. */
  private async tell(workspaceId: string, channel: WatchedChannel, scene: Scene): Promise<void> {
    const { memory, tidings } = decide(channel, scene);
    if (isDeepStrictEqual(memory, channel.memory)) return;
    await this.database.transaction(async (transaction) => {
      if (!(await this.channels.remember(transaction, channel, memory)) || tidings.length === 0) return;
      const listed = tidings.slice(0, TIDINGS_LISTED);
      const payload: Alert = { channelId: channel.id, tidings: listed, more: tidings.length - listed.length };
      const deliveryId = await this.deliveries.add(transaction, { workspaceId, kind: 'alert', payload });
      await this.channels.setLastDelivery(transaction, channel.id, deliveryId);
    });
  }
}
