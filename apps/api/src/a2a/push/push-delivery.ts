import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { OutboundClient } from '#outbound';
import { isFinished, type TaskUpdate } from '#protocol';
import { AgentDirectory } from '../../agents/index.js';
import { SecretBox } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { FileUrls } from '../../files/index.js';
import {
  type AttemptOutcome,
  type Delivery,
  type DeliveryHandler,
  httpRetryDelay,
  Outbox,
  postOnce,
} from '../../outbox/index.js';
import { PushConfigsRepository, type QueuedPushConfig } from '../../push/index.js';
import { type DatedEvent, type TaskPlace, TasksService, updatesOf, withFileUrls } from '../../tasks/index.js';
import { A2A_MEDIA_TYPE } from '../http/http-json.js';
import { taskIn03 } from '../v03/results.js';

/** Without this, each update behind a dead receiver would start its own day of retries when its turn came. */
const STALE_MS = 36 * 3600 * 1000;
interface Push {
  config: QueuedPushConfig;
  contextId: string;
  /** The JSON of as much of an event as makes one update. */
  event: string;
}

/** Posts one update of a task to its caller's URL. */
@Injectable()
export class PushDeliveryHandler implements DeliveryHandler<Push>, OnModuleInit, OnApplicationShutdown {
  readonly kind = 'push';
  /** High, because one change can make ten pushes, and strangers choose the receivers. */
  readonly queue = { concurrency: 500 };
  readonly retryDelay = httpRetryDelay;
  /** Its own, because what operators' URLs may reach is no place for callers' URLs. */
  private readonly outbound: OutboundClient;

  constructor(
    settings: Settings,
    private readonly outbox: Outbox,
    private readonly agents: AgentDirectory,
    private readonly configs: PushConfigsRepository,
    private readonly tasks: TasksService,
    private readonly fileUrls: FileUrls,
    private readonly secrets: SecretBox,
  ) {
    this.outbound = new OutboundClient(settings.pushAllow, settings.proxies);
  }

  onModuleInit(): void {
    this.outbox.register(this);
  }

  /** After the outbox has stopped, so that an attempt cut off here is made again and not counted. */
  onApplicationShutdown(): Promise<void> {
    return this.outbound.close();
  }

  /** By token and not by URL, which a caller can vary at will. */
  receiverOf({ payload }: Delivery<Push>): string {
    return payload.config.token_id ?? payload.config.session_id ?? payload.config.identity_id ?? '';
  }

  async deliver(delivery: Delivery<Push>, stopping: AbortSignal): Promise<AttemptOutcome> {
    const config = await this.configs.inForce(delivery.payload.config);
    if (!config) return { result: 'skipped', detail: 'The push config was deleted, or its token revoked.' };
    // A deleted agent's last word still goes out.
    if ((await this.agents.byId(delivery.agentId))?.pushNotifications === false) {
      return { result: 'skipped', detail: 'The agent sends no push notifications any more.' };
    }

    const event = JSON.parse(delivery.payload.event) as DatedEvent;
    const place = { id: config.task_id, contextId: delivery.payload.contextId };
    const [update] = updatesOf(place, withFileUrls(event, this.fileUrls.signerFor(place.id)));
    const in03 = config.a2a_version === '0.3';
    const body = in03 ? await this.taskAt(place, update) : update;
    if (!body) return { result: 'skipped', detail: 'The push config was replaced by one of A2A 0.3.' };
    const credentials = JSON.parse(this.secrets.open(config.sealed_headers)) as Record<string, string>;
    const headers = {
      ...credentials,
      'content-type': in03 ? 'application/json' : A2A_MEDIA_TYPE,
      'idempotency-key': delivery.id,
    };
    const post = { url: config.url, headers, body: JSON.stringify(body), allowSetting: 'RESTANTE_PUSH_ALLOW' };
    const outcome = await postOnce(this.outbound, post, stopping);

    if (outcome.httpStatus === 410) return this.switchOff(config, delivery.id, outcome);
    const isStale = Date.now() - delivery.createdAt.getTime() > STALE_MS;
    const isLast = event.state && isFinished(event.state);
    const givesUp = outcome.result === 'retry' && isStale && !isLast && !stopping.aborted;
    return givesUp ? { ...outcome, result: 'failed' } : outcome;
  }

  /** A 0.3 push is the task with a new status. A finished task no longer changes, so its artifacts are read now. */
  private async taskAt(place: TaskPlace, update: TaskUpdate | undefined): Promise<object | undefined> {
    if (!update || !('statusUpdate' in update)) return undefined;
    const { status } = update.statusUpdate;
    const [key] = isFinished(status.state) ? await this.tasks.parties([place.id]) : [];
    const task =
      key && (await this.tasks.get({ id: key.id, agentId: key.agentId, callerId: key.callerId }, { historyLength: 0 }));
    return taskIn03({ ...place, status, artifacts: task?.artifacts });
  }

  /** A receiver that is gone loses its config, unless the caller has just moved that to another URL. */
  private async switchOff(config: QueuedPushConfig, deliveryId: string, gone: AttemptOutcome): Promise<AttemptOutcome> {
    const current = await this.configs.inForce(config);
    if (current && current.url !== config.url) return { ...gone, result: 'retry' };
    await this.configs.delete(config.task_id, config.id, deliveryId);
    return gone;
  }
}
