import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Queryable } from '#database';
import { AuditService, type RecordChange, SERVER_ACTOR } from '../../audit/index.js';
import { digest, DomainError, Upkeep } from '../../common/index.js';
import { MembersRepository, PasswordLinksRepository, WorkspacesRepository } from '../../workspaces/index.js';
import { SessionsRepository } from '../sessions/sessions.repository.js';
import type { Account, Membership } from './account.js';
import { AccountsRepository, ANY_ABANDONED } from './accounts.repository.js';

export function staleLink(): DomainError {
  return new DomainError('forbidden', 'INVALID_LINK', 'This link has been used or has expired. Ask for a new one.');
}

/** What the holder of a link has proved: its member and, unless it is an invitation, that member's whole account. */
export interface LinkProof {
  member: Membership;
  account?: Account;
}

/** The steps that change who can reach a membership. Each runs inside `run`. */
@Injectable()
export class AccountChanges implements OnModuleInit {
  constructor(
    private readonly accounts: AccountsRepository,
    private readonly sessions: SessionsRepository,
    private readonly members: MembersRepository,
    private readonly links: PasswordLinksRepository,
    private readonly workspaces: WorkspacesRepository,
    private readonly audit: AuditService,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    this.upkeep.add({
      name: 'erase abandoned accounts',
      everyMs: 2000,
      onlyIf: ANY_ABANDONED,
      run: () => this.eraseAbandoned(),
    });
  }

  /** One at a time on the whole server. They are rare and short, and so each can lock workspaces in any order. */
  run<Result>(work: (transaction: Queryable) => Promise<Result>): Promise<Result> {
    return this.audit.change(SERVER_ACTOR, async (transaction) => {
      await this.accounts.holdOffOtherChanges(transaction);
      return work(transaction);
    });
  }

  /** Locks the account and its workspaces, if its way in is still the one that was proved. */
  async hold(transaction: Queryable, proved: Account): Promise<Account> {
    const account = await this.accounts.lock(transaction, proved.id);
    if (account?.passwordHash !== proved.passwordHash) {
      throw new DomainError('conflict', 'ACCOUNT_CHANGED', 'The account has just changed. Sign in again.');
    }
    for (const { workspaceId } of account.memberships) await this.workspaces.lock(transaction, workspaceId);
    return account;
  }

  /** Uses the link up, and holds what it proves. */
  async takeLink(transaction: Queryable, secret: string): Promise<LinkProof> {
    const holder = await this.links.holder(digest(secret), transaction);
    const member = holder && (await this.accounts.membership(transaction, holder.id));
    if (!member) throw staleLink();
    const found = await this.accounts.ofMember(member.id, transaction);
    const account = found && (await this.hold(transaction, found));
    await this.workspaces.lock(transaction, member.workspaceId);
    if (!(await this.links.endAllOf(transaction, member.id)).includes(digest(secret))) throw staleLink();
    return { member, account };
  }

  /** Ends the account's reset links too, since each would now open more than it was made for. */
  async attach(transaction: Queryable, account: Pick<Account, 'id' | 'email'>, member: Membership): Promise<void> {
    await this.members.update(transaction, member.id, { accountId: account.id });
    await this.links.endAllOf(transaction, member.id);
    const changes = account.email === member.email ? undefined : { account: { from: null, to: account.email } };
    await this.recorderFor(transaction, member)(member.workspaceId, 'member.join', member.email, changes);
  }

  /** Moves the memberships of `other`, whose password or identity ends with it, and its sessions too. */
  async absorb(transaction: Queryable, account: Account, other: Account): Promise<void> {
    assertNoneShared(account, other.memberships);
    for (const member of other.memberships) await this.attach(transaction, account, member);
    if (other.mayCreateWorkspaces) await this.accounts.setMayCreateWorkspaces(transaction, account.id, true);
    await this.accounts.delete(transaction, other.id);
  }

  /** Ends every way in but the new password, and the session `keptId`. */
  async replacePassword(
    transaction: Queryable,
    account: Account,
    passwordHash: string,
    keptId: string | null = null,
  ): Promise<void> {
    await this.accounts.setPassword(transaction, account.id, account.email, passwordHash);
    await this.sessions.deleteOthers(transaction, account.id, keptId);
    for (const member of account.memberships) {
      await this.links.endAllOf(transaction, member.id);
      await this.recorderFor(transaction, member)(member.workspaceId, 'member.password', member.email);
    }
  }

  /** A workspace's log knows a person only as its own member. */
  recorderFor(transaction: Queryable, { id, email }: Membership): RecordChange {
    return this.audit.recorder(transaction, { kind: 'member', id, name: email });
  }

  private eraseAbandoned(): Promise<void> {
    return this.run((transaction) => this.accounts.deleteAbandoned(transaction));
  }
}

export function assertNoneShared(account: Account, gained: Membership[]): void {
  const shared = gained.find((member) => account.memberships.some((own) => own.workspaceId === member.workspaceId));
  if (!shared) return;
  const message = `You would be two members of ${shared.workspace}. Have an owner remove one of them first.`;
  throw new DomainError('conflict', 'ALREADY_A_MEMBER', message);
}
