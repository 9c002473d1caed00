import { Injectable } from '@nestjs/common';
import type { MemberCaller, Principal } from '../../access/index.js';
import { actorOf, AuditService } from '../../audit/index.js';
import { digest, DomainError, forbidden, invalidField } from '../../common/index.js';
import {
  MembersRepository,
  MembersService,
  type NamedMember,
  PasswordLinksRepository,
  WorkspacesRepository,
} from '../../workspaces/index.js';
import { SessionsRepository } from '../sessions/sessions.repository.js';
import { TokenEndings } from '../tokens/token-endings.js';
import type { ChangePassword, PasswordLinkView, SetPassword, SignIn } from './account.dto.js';
import { type Account, AccountsRepository } from './accounts.repository.js';
import { GuessLimit } from './guess-limit.js';
import { hashPassword, isPassword } from './password-hash.js';

/** How many of one email's accounts a sign-in tries when it names no workspace. */
const ACCOUNTS_TRIED = 5;

function staleLink(): DomainError {
  return new DomainError('forbidden', 'INVALID_LINK', 'This link has been used or has expired. Ask for a new one.');
}

@Injectable()
export class PasswordsService {
  constructor(
    private readonly accounts: AccountsRepository,
    private readonly sessions: SessionsRepository,
    private readonly members: MembersService,
    private readonly memberRows: MembersRepository,
    private readonly links: PasswordLinksRepository,
    private readonly workspaces: WorkspacesRepository,
    private readonly tokens: TokenEndings,
    private readonly limit: GuessLimit,
    private readonly audit: AuditService,
  ) {}

  async check(given: SignIn, network: string): Promise<Account> {
    const account = await this.match(given, network);
    if (!account) throw new DomainError('unauthenticated', 'WRONG_PASSWORD', 'The email or the password is wrong.');
    return account;
  }

  async linkHolder(secret: string): Promise<NamedMember> {
    const holder = await this.links.holder(digest(secret));
    if (!holder) throw staleLink();
    return holder;
  }

  async setByLink({ secret, password }: SetPassword): Promise<Account> {
    const member = await this.linkHolder(secret);
    return this.replace(member, password, { linkHash: digest(secret) });
  }

  async change(
    who: MemberCaller,
    { currentPassword, password, keepTokens }: ChangePassword,
    network: string,
  ): Promise<void> {
    const account = await this.match(
      { email: who.email, workspace: who.workspace, password: currentPassword },
      network,
    );
    if (!account) throw invalidField('currentPassword', 'is wrong');
    await this.replace(who, password, {
      credentialId: who.credentialId,
      checkedHash: account.passwordHash,
      keepTokens,
    });
  }

  /** Whoever holds the link becomes the member, so an owner may only renew an invitation that was never taken up. */
  async newLink(who: Principal, memberId: string): Promise<PasswordLinkView> {
    const member = await this.members.visibleTo(who, memberId);
    return this.audit.change(actorOf(who), async (transaction, record) => {
      await this.members.lockForNewSecret(transaction, who, member.workspaceId);
      const isReset = await this.accounts.isInUse(transaction, member.id);
      if (isReset && who.kind !== 'admin') {
        throw forbidden('Only the administrator resets the password of a member: "restante member reset".');
      }
      await record(member.workspaceId, 'member.link', member.email);
      // A reset is not mailed: the mailbox may be what was lost, or may never have been the member's.
      return this.members.newPasswordLink(transaction, who, member, { mail: !isReset });
    });
  }

  private match({ email, password, workspace }: SignIn, network: string): Promise<Account | undefined> {
    return this.limit.guess(email, network, async () => {
      const accounts = await this.accounts.withEmail(email, workspace, ACCOUNTS_TRIED);
      for (const account of accounts.length > 0 ? accounts : [undefined]) {
        if (await isPassword(account?.passwordHash, password))
          return { match: account, refused: account !== accounts[0] };
      }
      return { refused: true };
    });
  }

  /** A new password ends every way in that the old one could have given, but for the one that set it. */
  private async replace(
    { id, email, workspaceId }: NamedMember,
    password: string,
    by: { linkHash?: string; credentialId?: string; checkedHash?: string; keepTokens?: boolean },
  ): Promise<Account> {
    const passwordHash = await hashPassword(password);
    await this.audit.change({ kind: 'member', id, name: email }, async (transaction, record) => {
      await this.workspaces.lock(transaction, workspaceId);
      const oldHash = (await this.memberRows.find(id, transaction))?.passwordHash;
      if (by.checkedHash !== undefined && by.checkedHash !== oldHash) throw invalidField('currentPassword', 'is wrong');
      const ended = await this.links.endAllOf(transaction, id);
      if (by.linkHash !== undefined && !ended.includes(by.linkHash)) throw staleLink();
      await this.memberRows.update(transaction, id, { passwordHash });
      await this.sessions.deleteOthers(transaction, id, by.credentialId ?? null);
      await record(workspaceId, 'member.password', email);
      if (!oldHash || by.keepTokens) return;
      await this.links.endInvitationsBy(transaction, id);
      await this.tokens.endForNewPassword(transaction, record, id, by.credentialId ?? null);
    });
    return { id, passwordHash };
  }
}
