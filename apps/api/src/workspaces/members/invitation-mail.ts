import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Queryable } from '#database';
import type { Principal } from '../../access/index.js';
import { digest, SecretBox } from '../../common/index.js';
import { isPlainAddress, Settings } from '../../config/index.js';
import { LimitsRepository } from '../../limits/index.js';
import { Mailer } from '../../mail/index.js';
import {
  type AttemptOutcome,
  DeliveriesRepository,
  type DeliveryHandler,
  type DeliveryWithoutAgent,
  httpRetryDelay,
  Outbox,
  withRecipient,
} from '../../outbox/index.js';
import type { Member } from './member.entity.js';
import { INVITATION_DAYS, passwordUrl, PasswordLinksRepository } from './password-links.repository.js';

/** An owner can invite any address, so this bounds what one workspace can send to strangers. */
const MAILS_AN_HOUR = 50;

interface Invitation {
  sealedSecret: string;
  inviter?: string;
}

/** Mails an invitation's link, which its owner is also shown. */
@Injectable()
export class InvitationMail implements DeliveryHandler<Invitation>, OnModuleInit {
  readonly kind = 'invitation';
  readonly queue = { of: 'webhook' };
  readonly retryDelay = httpRetryDelay;

  constructor(
    private readonly settings: Settings,
    private readonly outbox: Outbox,
    private readonly deliveries: DeliveriesRepository,
    private readonly links: PasswordLinksRepository,
    private readonly limits: LimitsRepository,
    private readonly mailer: Mailer,
    private readonly secrets: SecretBox,
  ) {}

  onModuleInit(): void {
    this.outbox.register(this);
  }

  /** Returns whether a mail will go. */
  async queueFor(
    transaction: Queryable,
    who: Principal,
    { workspaceId, email }: Member,
    secret: string,
  ): Promise<boolean> {
    if (!this.mailer.isOn || !isPlainAddress(email)) return false;
    if (await this.limits.takeHourly(`invitations of ${workspaceId}`, MAILS_AN_HOUR, transaction)) return false;
    const inviter = who.kind === 'member' && isPlainAddress(who.email) ? who.email : undefined;
    const payload: Invitation = { sealedSecret: this.secrets.seal(secret), inviter };
    await this.deliveries.add(transaction, { workspaceId, kind: this.kind, payload });
    return true;
  }

  receiverOf(): string {
    return 'the mail server';
  }

  async deliver({ id, payload }: DeliveryWithoutAgent<Invitation>, stopping: AbortSignal): Promise<AttemptOutcome> {
    const secret = this.secrets.open(payload.sealedSecret);
    const invited = await this.links.holder(digest(secret));
    if (!invited) return { result: 'skipped', detail: 'The invitation has been used, replaced or withdrawn.' };
    const text = [
      `${payload.inviter ?? 'The administrator'} has invited you to the workspace ${invited.workspace} on Restante.`,
      `Accept with this link, as a new account or with one that you have. It works once, within ${INVITATION_DAYS} days.`,
      passwordUrl(this.settings, secret),
      'If you did not expect this, you can ignore it.',
    ].join('\n\n');
    const mail = { id, to: invited.email, subject: `Join ${invited.workspace} on Restante`, text };
    return withRecipient(mail.to, await this.mailer.send(mail, stopping));
  }
}
