import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import type { MemberCaller } from '../../access/index.js';
import { digest, DomainError, forbidden, invalidField } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { type NamedMember, PasswordLinksRepository } from '../../workspaces/index.js';
import { AccountChanges, staleLink } from '../accounts/account-changes.js';
import { type Account, type Entrant, membershipIn } from '../accounts/account.js';
import { AccountsRepository } from '../accounts/accounts.repository.js';
import { TokenEndings } from '../tokens/token-endings.js';
import { GuessLimit } from './guess-limit.js';
import { hashPassword } from './password-hash.js';
import type { ChangePassword, SetPassword, SignIn } from './sign-in.dto.js';

/** How many of one email's accounts a sign-in tries when it names no workspace. */
const ACCOUNTS_TRIED = 5;

export function assertPasswordsOn({ passwords }: Settings): void {
  if (!passwords) throw new DomainError('forbidden', 'PASSWORDS_OFF', 'Passwords are off here. Use single sign-on.');
}

@Injectable()
export class PasswordsService {
  constructor(
    private readonly settings: Settings,
    private readonly accounts: AccountsRepository,
    private readonly changes: AccountChanges,
    private readonly links: PasswordLinksRepository,
    private readonly tokens: TokenEndings,
    private readonly limit: GuessLimit,
  ) {}

  async check(given: SignIn, network: string): Promise<Entrant> {
    const account = await this.match(given, network);
    if (!account) throw new DomainError('unauthenticated', 'WRONG_PASSWORD', 'The email or the password is wrong.');
    return { account, memberId: (membershipIn(account, given.workspace) ?? account.memberships[0])?.id };
  }

  async match(given: SignIn, network: string, exceptId?: string): Promise<Account | undefined> {
    assertPasswordsOn(this.settings);
    const accounts = await this.accounts.withPassword(given, ACCOUNTS_TRIED);
    return this.limit.guess(
      given,
      network,
      accounts.filter(({ id }) => id !== exceptId),
    );
  }

  /** A session alone changes no way in: it may be a browser that was left open. */
  async prove(account: Account, currentPassword: string, network: string): Promise<void> {
    assertPasswordsOn(this.settings);
    if (account.passwordHash === null) throw forbidden('You use single sign-on, and have no password.');
    const match = await this.limit.guess({ email: account.email, password: currentPassword }, network, [account]);
    if (!match) throw invalidField('currentPassword', 'is wrong');
  }

  async linkHolder(secret: string): Promise<NamedMember> {
    const holder = await this.links.holder(digest(secret));
    if (!holder) throw staleLink();
    return holder;
  }

  /** An invitation gets an account of its own, whatever other accounts have its email. */
  async setByLink({ secret, password }: SetPassword): Promise<Entrant> {
    assertPasswordsOn(this.settings);
    await this.linkHolder(secret);
    const passwordHash = await hashPassword(password);
    return this.changes.run(async (transaction) => {
      const { member, account } = await this.changes.takeLink(transaction, secret);
      const { email } = member;
      const id = account?.id ?? (await this.accounts.addWithPassword(transaction, email, passwordHash));
      if (account) {
        await this.changes.replacePassword(transaction, { ...account, email }, passwordHash);
        await this.endWhatWasMade(transaction, account, null);
      } else {
        await this.changes.attach(transaction, { id, email }, member);
      }
      return { account: { id, passwordHash }, memberId: member.id };
    });
  }

  async change(who: MemberCaller, body: ChangePassword, network: string): Promise<void> {
    const proved = await this.accounts.ofMember(who.id);
    if (!proved) throw invalidField('currentPassword', 'is wrong');
    await this.prove(proved, body.currentPassword, network);
    const passwordHash = await hashPassword(body.password);
    await this.changes.run(async (transaction) => {
      const account = await this.changes.hold(transaction, proved);
      await this.changes.replacePassword(transaction, account, passwordHash, who.credentialId);
      if (!body.keepTokens) await this.endWhatWasMade(transaction, account, who.credentialId);
    });
  }

  /** Whoever knew the old password may have made any of it, in any of the account's workspaces. */
  private async endWhatWasMade(transaction: Queryable, account: Account, keptId: string | null): Promise<void> {
    for (const member of account.memberships) {
      await this.links.endInvitationsBy(transaction, member.id);
      const record = this.changes.recorderFor(transaction, member);
      await this.tokens.endForNewPassword(transaction, record, member.id, keptId);
    }
  }
}
