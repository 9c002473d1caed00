import { Injectable } from '@nestjs/common';
import type { Principal } from '../../access/index.js';
import { actorOf, AuditService } from '../../audit/index.js';
import { forbidden } from '../../common/index.js';
import { hasActed, MembersService } from '../../workspaces/index.js';
import { AccountChanges } from '../accounts/account-changes.js';
import { AccountsRepository } from '../accounts/accounts.repository.js';
import type { PasswordLinkView } from './sign-in.dto.js';

@Injectable()
export class NewLinksService {
  constructor(
    private readonly accounts: AccountsRepository,
    private readonly changes: AccountChanges,
    private readonly members: MembersService,
    private readonly audit: AuditService,
  ) {}

  /**
   * Whoever holds the link becomes the person, in all their workspaces. So an owner may only renew an invitation that
   * was never taken up.
   */
  async make(who: Principal, memberId: string): Promise<PasswordLinkView> {
    const seen = await this.members.visibleTo(who, memberId);
    return this.changes.run(async (transaction) => {
      await this.members.lockForNewSecret(transaction, who, seen.workspaceId);
      const member = await this.members.lock(transaction, seen);
      const isReset = hasActed(member);
      if (isReset && who.kind !== 'admin') {
        throw forbidden('Only the administrator resets the password of a member: "restante member reset".');
      }
      await this.audit.recorder(transaction, actorOf(who))(member.workspaceId, 'member.link', member.email);
      const account = await this.accounts.ofMember(member.id, transaction);
      // A reset is not mailed: the mailbox may be what was lost, or may never have been the member's.
      const link = await this.members.newPasswordLink(transaction, who, member, { mail: !isReset });
      return { ...link, workspaces: account?.memberships.map(({ workspace }) => workspace) };
    });
  }
}
