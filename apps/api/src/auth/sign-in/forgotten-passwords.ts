import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, type Queryable } from '#database';
import { digest, Log, newCredential, tryLater } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { LimitsRepository } from '../../limits/index.js';
import { Mailer } from '../../mail/index.js';
import {
  type AttemptOutcome,
  DeliveriesRepository,
  type DeliveryHandler,
  type DeliveryWithoutAgent,
  httpRetryDelay,
  Outbox,
} from '../../outbox/index.js';
import { PasswordLinksRepository, passwordUrl } from '../../workspaces/index.js';
import { AccountChanges } from '../accounts/account-changes.js';
import type { Account } from '../accounts/account.js';
import { AccountsRepository } from '../accounts/accounts.repository.js';
import { assertPasswordsOn } from './passwords.service.js';

/** As long as the limit's hour. So when a stranger has used the limit up, the mailbox holds a link that works. */
const LINK_MINUTES = 60;
const REQUESTS_AN_HOUR = { network: 20, email: 3 };
const ACCOUNTS_LISTED = 20;
/** About 45 minutes' worth. Whoever asked has stopped waiting by then. */
const MAX_ATTEMPTS = 6;

interface Request {
  email: string;
}

/**
 * An owner chooses the address that they invite, and may read its mail. So a mailbox opens an account only if each of
 * its workspaces invited that address. Making workspaces comes with no invitation, so there the person must have chosen it.
 */
function opensByMail({ email, memberships, madeAtSetup, mayCreateWorkspaces }: Account): boolean {
  if (memberships.some((member) => member.email !== email)) return false;
  return madeAtSetup || !(mayCreateWorkspaces || memberships.some((member) => member.madeWorkspace));
}

/**
 * A request does the same work for any address: only its delivery looks for accounts. The links are made as the mail
 * leaves, so the outbox never holds one. The delivery is in no workspace's log.
 */
@Injectable()
export class ForgottenPasswords implements DeliveryHandler<Request>, OnModuleInit {
  readonly kind = 'password-reset';
  readonly queue = { of: 'webhook' };
  readonly retryDelay = httpRetryDelay;

  constructor(
    private readonly settings: Settings,
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly deliveries: DeliveriesRepository,
    private readonly accounts: AccountsRepository,
    private readonly changes: AccountChanges,
    private readonly links: PasswordLinksRepository,
    private readonly limits: LimitsRepository,
    private readonly mailer: Mailer,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    this.outbox.register(this);
  }

  async request(email: string, network: string): Promise<void> {
    assertPasswordsOn(this.settings);
    this.mailer.assertOn();
    await this.count(
      `resets from ${network}`,
      REQUESTS_AN_HOUR.network,
      'Too many links have been asked for from here.',
    );
    await this.count(
      `resets for ${email}`,
      REQUESTS_AN_HOUR.email,
      'Links for this address have just been asked for. If it has an account, look in its mailbox.',
    );
    await this.deliveries.add(this.database, { workspaceId: null, kind: this.kind, payload: { email } });
  }

  receiverOf(): string {
    return 'the mail server';
  }

  async deliver(
    { payload: { email }, attempts }: DeliveryWithoutAgent<Request>,
    stopping: AbortSignal,
  ): Promise<AttemptOutcome> {
    const offers = await this.changes.run(async (transaction) => {
      // Only accounts that have a password: a link for an invited member would revive an invitation that was withdrawn.
      const accounts = await this.accounts.withPassword({ email }, ACCOUNTS_LISTED, transaction);
      const made: string[] = [];
      for (const account of accounts) made.push(await this.offerFor(transaction, account));
      return made;
    });
    if (offers.length === 0) return { result: 'skipped' };
    const paragraphs = ['Somebody asked to reset your password on Restante.', ...offers];
    paragraphs.push(
      'A link works once, within an hour. A new password signs you out elsewhere, and ends your tokens, those that you made for agents, and your unused invitations.',
      'If it was not you, ignore this mail. Your password stays as it is.',
    );
    const mail = { to: email, subject: 'Reset your Restante password', text: paragraphs.join('\n\n') };
    const outcome = await this.mailer.send(mail, stopping);
    if (outcome.result === 'succeeded') return outcome;
    this.log.warn('The mail for a forgotten password was not sent', new Error(outcome.detail));
    // Skipping erases the address, which a failed delivery would keep.
    return outcome.result === 'retry' && attempts + 1 < MAX_ATTEMPTS ? outcome : { ...outcome, result: 'skipped' };
  }

  private async offerFor(transaction: Queryable, account: Account): Promise<string> {
    const { memberships } = account;
    const [first] = memberships;
    if (!first || !opensByMail(account)) {
      return 'One account with this address cannot be reset by mail. Ask the administrator for a link.';
    }
    const secret = newCredential();
    await this.links.addRequested(transaction, first.id, digest(secret), LINK_MINUTES);
    const slugs = memberships.map(({ workspace }) => workspace).join(', ');
    return `Set a new one for the workspace${memberships.length > 1 ? 's' : ''} ${slugs}:\n${passwordUrl(this.settings, secret)}`;
  }

  private async count(subject: string, perHour: number, refusal: string): Promise<void> {
    const wait = await this.limits.takeHourly(subject, perHour);
    if (wait !== undefined) throw tryLater('TOO_MANY_REQUESTS', refusal, wait);
  }
}
