import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import { isId } from '#protocol';
import type { Principal } from '../../access/index.js';
import { actorOf, AuditService, differences } from '../../audit/index.js';
import { DomainError, notFound } from '../../common/index.js';
import type { Page, PageQuery } from '../../http/index.js';
import { MembersService, PasswordLinksRepository, WorkspacesRepository } from '../../workspaces/index.js';
import { TokenEndings } from '../tokens/token-endings.js';
import { AccountChanges } from './account-changes.js';
import type { UpdateAccount } from './account.dto.js';
import type { Account } from './account.js';
import { AccountsRepository } from './accounts.repository.js';

/** Who may make workspaces. */
@Injectable()
export class AccountsService {
  constructor(
    private readonly accounts: AccountsRepository,
    private readonly changes: AccountChanges,
    private readonly workspaces: WorkspacesRepository,
    private readonly members: MembersService,
    private readonly links: PasswordLinksRepository,
    private readonly endings: TokenEndings,
    private readonly audit: AuditService,
  ) {}

  list(query: PageQuery): Promise<Page<Account>> {
    return this.accounts.list(query);
  }

  update(who: Principal, id: string, { mayCreateWorkspaces }: UpdateAccount): Promise<Account> {
    return this.changes.run(async (transaction) => {
      const account = isId(id) ? await this.accounts.lock(transaction, id) : undefined;
      if (!account) throw notFound('account');
      if (account.mayCreateWorkspaces === mayCreateWorkspaces) return account;
      // A reset link that is still out would now open more than it was made for.
      const [member] = account.memberships;
      if (member && mayCreateWorkspaces) await this.links.endAllOf(transaction, member.id);
      await this.allow(transaction, who, account, mayCreateWorkspaces);
      return { ...account, mayCreateWorkspaces };
    });
  }

  /** Somebody who is removed from their last workspace has been sent away, and must not come back by making one. */
  async removeMember(who: Principal, memberId: string): Promise<void> {
    const seen = await this.members.visibleTo(who, memberId);
    const isLeaving = who.kind === 'member' && who.id === seen.id;
    await this.changes.run(async (transaction) => {
      const account = await this.accounts.ofMember(seen.id, transaction);
      await this.members.removing(who, seen, this.endings)(transaction, this.audit.recorder(transaction, actorOf(who)));
      if (!isLeaving && account?.mayCreateWorkspaces && account.memberships.length === 1) {
        await this.allow(transaction, who, account, false);
      }
    });
  }

  /** Keeps an owner from leaving a server on which they can do nothing more. */
  async assertLeavesAWayOn(transaction: Queryable, who: Principal, deletedId: string): Promise<void> {
    if (who.kind === 'admin' || (await this.workspaces.hasOtherThan(transaction, deletedId))) return;
    if ((await this.accounts.ofMember(who.id, transaction))?.mayCreateWorkspaces) return;
    throw new DomainError(
      'conflict',
      'LAST_WORKSPACE',
      'This is the only workspace on the server, and you could not make another. The administrator can delete it, ' +
        'or allow you to make workspaces with "restante account set".',
    );
  }

  private async allow(
    transaction: Queryable,
    who: Principal,
    account: Account,
    mayCreateWorkspaces: boolean,
  ): Promise<void> {
    await this.accounts.setMayCreateWorkspaces(transaction, account.id, mayCreateWorkspaces);
    const record = this.audit.recorder(transaction, actorOf(who));
    for (const { workspaceId, email } of account.memberships) {
      await record(workspaceId, 'member.allow', email, differences(account, { mayCreateWorkspaces }));
    }
  }
}
