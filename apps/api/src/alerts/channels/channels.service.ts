import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import { isId } from '#protocol';
import { type Principal, Reach, reaches } from '../../access/index.js';
import { actorOf, AuditService, differences, type Step } from '../../audit/index.js';
import { DomainError, notFound, SecretBox, tryLater } from '../../common/index.js';
import { LimitsRepository } from '../../limits/index.js';
import { Mailer } from '../../mail/index.js';
import { WorkspacesRepository } from '../../workspaces/index.js';
import { AlertSender } from '../sending/alert-sender.js';
import type { AlertChannelView, AlertTrialView, CreateAlertChannel, NewAlertChannelView } from './channel.dto.js';
import { type Channel, ChannelsRepository } from './channels.repository.js';
import { readTarget } from './targets.js';

const MAX_CHANNELS = 10;
/** Of new channels and of tests, each. Both can send something to any address at once. */
const CALLS_AN_HOUR = 30;

function viewOf({
  id,
  kind,
  target,
  patienceSeconds,
  problem,
  failingSince,
  deliveredAt,
  createdAt,
}: Channel): AlertChannelView {
  const failing = failingSince && { problem: problem ?? '', since: failingSince };
  return { id, kind, target, patienceSeconds, failing, lastDeliveredAt: deliveredAt, createdAt };
}

@Injectable()
export class ChannelsService {
  constructor(
    private readonly channels: ChannelsRepository,
    private readonly sender: AlertSender,
    private readonly workspaces: WorkspacesRepository,
    private readonly limits: LimitsRepository,
    private readonly mailer: Mailer,
    private readonly secrets: SecretBox,
    private readonly reach: Reach,
    private readonly audit: AuditService,
  ) {}

  async list(who: Principal, slug: string): Promise<AlertChannelView[]> {
    return (await this.channels.list(await this.reach.workspaceId(who, slug))).map(viewOf);
  }

  async create(who: Principal, slug: string, fields: CreateAlertChannel): Promise<NewAlertChannelView> {
    return this.audit.change(actorOf(who), this.creating(await this.reach.workspaceId(who, slug), fields));
  }

  creating(workspaceId: string, { kind, target, patienceSeconds }: CreateAlertChannel): Step<NewAlertChannelView> {
    const { whole, shown, secret } = readTarget(kind, target);
    if (kind === 'email') this.mailer.assertOn();
    const sealedSecret = secret === undefined ? null : this.secrets.seal(secret);
    return async (transaction, record) => {
      await this.workspaces.lock(transaction, workspaceId);
      this.assertRoomFor(whole, await this.channels.list(workspaceId, transaction));
      await this.count('new channels', workspaceId, transaction);
      await record(workspaceId, 'alert-channel.create', shown, { kind: { from: null, to: kind } });
      const channel = await this.channels.add(transaction, {
        workspaceId,
        kind,
        target: shown,
        sealedSecret,
        patienceSeconds,
      });
      return Object.assign(viewOf(channel), { secret: kind === 'webhook' ? secret : undefined });
    };
  }

  /** In place, so that a webhook keeps its secret and nobody is told the same news again. */
  settingPatience(channel: Channel, patienceSeconds: number): Step {
    return async (transaction, record) => {
      if (patienceSeconds === channel.patienceSeconds) return;
      await this.channels.setPatience(transaction, channel.id, patienceSeconds);
      await record(
        channel.workspaceId,
        'alert-channel.update',
        channel.target,
        differences(channel, { patienceSeconds }),
      );
    };
  }

  async delete(who: Principal, id: string): Promise<void> {
    await this.audit.change(actorOf(who), this.deleting(await this.visibleTo(who, id)));
  }

  deleting(channel: Channel): Step {
    return async (transaction, record) => {
      if (!(await this.channels.delete(transaction, channel.id))) throw notFound('alert channel');
      await record(channel.workspaceId, 'alert-channel.delete', channel.target, {
        kind: { from: channel.kind, to: null },
      });
    };
  }

  /** Where its alerts go. For Slack that is a secret. */
  wholeTarget({ kind, target, sealedSecret }: Channel): string {
    return kind === 'slack' && sealedSecret ? this.secrets.open(sealedSecret) : target;
  }

  /** Sent at once and not through the outbox, because the person waits to hear how it went. */
  async test(who: Principal, id: string, abort: AbortSignal): Promise<AlertTrialView> {
    const channel = await this.visibleTo(who, id);
    await this.audit.change(actorOf(who), async (transaction, record) => {
      await this.count('tests', channel.workspaceId, transaction);
      await record(channel.workspaceId, 'alert-channel.test', channel.target);
    });
    const alert = { id: randomUUID(), createdAt: new Date(), channelId: channel.id, tidings: [], more: 0 };
    const { result, detail } = await this.sender.send(channel, alert, abort);
    return { ok: result === 'succeeded', problem: detail };
  }

  private async visibleTo(who: Principal, id: string): Promise<Channel> {
    const channel = isId(id) ? await this.channels.find(id) : undefined;
    if (!channel || !reaches(who, channel.workspaceId)) throw notFound('alert channel');
    return channel;
  }

  private assertRoomFor(whole: string, others: Channel[]): void {
    if (others.some((other) => this.wholeTarget(other) === whole)) {
      throw new DomainError('conflict', 'CHANNEL_EXISTS', 'Alerts go there already.');
    }
    if (others.length >= MAX_CHANNELS) {
      const message = `A workspace has at most ${MAX_CHANNELS} alert channels. Delete one, or use a mailing list.`;
      throw new DomainError('conflict', 'TOO_MANY_CHANNELS', message);
    }
  }

  private async count(what: string, workspaceId: string, transaction: Queryable): Promise<void> {
    const wait = await this.limits.takeHourly(`alert ${what} of ${workspaceId}`, CALLS_AN_HOUR, transaction);
    if (wait !== undefined)
      throw tryLater('TOO_MANY_REQUESTS', `A workspace gets ${CALLS_AN_HOUR} ${what} an hour.`, wait);
  }
}
