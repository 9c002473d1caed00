import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import { isId } from '#protocol';
import { type MemberRole, type Principal, Reach, reaches } from '../../access/index.js';
import { actorOf, AuditService, type RecordChange, type Step } from '../../audit/index.js';
import { digest, DomainError, forbidden, newCredential, notFound, taken } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import type { Page, PageQuery } from '../../http/index.js';
import { WorkspacesRepository } from '../workspaces.repository.js';
import { InvitationMail } from './invitation-mail.js';
import { type InvitedMemberView, type InviteMember, memberView } from './member.dto.js';
import { hasActed, type Member } from './member.entity.js';
import { MembersRepository } from './members.repository.js';
import { PasswordLinksRepository, passwordUrl } from './password-links.repository.js';

/** What ends in the transaction in which a member stops being an operator or owner. */
interface Endings {
  endAgentTokensMadeBy(transaction: Queryable, record: RecordChange, memberId: string): Promise<void>;
}

@Injectable()
export class MembersService {
  constructor(
    private readonly settings: Settings,
    private readonly members: MembersRepository,
    private readonly links: PasswordLinksRepository,
    private readonly invitations: InvitationMail,
    private readonly reach: Reach,
    private readonly workspaces: WorkspacesRepository,
    private readonly audit: AuditService,
  ) {}

  /**
   * Comes first wherever a secret is made. Removals, demotions and new passwords take the same lock, so each either
   * sees the new secret or has it refused here.
   */
  async lockForNewSecret(transaction: Queryable, who: Principal, workspaceId: string): Promise<void> {
    await this.workspaces.lock(transaction, workspaceId);
    if (who.kind === 'member' && !(await this.members.isUnchanged(transaction, who))) {
      throw forbidden('Your access has just changed.');
    }
  }

  async visibleTo(who: Principal, id: string): Promise<Member> {
    const member = isId(id) ? await this.members.find(id) : null;
    if (!member || !reaches(who, member.workspaceId)) throw notFound('member');
    return member;
  }

  async list(who: Principal, slug: string, query: PageQuery): Promise<Page<Member>> {
    return this.members.list(await this.reach.workspaceId(who, slug), query);
  }

  async invite(who: Principal, slug: string, { email, role, mail = true }: InviteMember): Promise<InvitedMemberView> {
    const workspaceId = await this.reach.workspaceId(who, slug);
    return this.audit.change(actorOf(who), async (transaction, record) => {
      await this.lockForNewSecret(transaction, who, workspaceId);
      const member = await this.members.add(transaction, workspaceId, email, role);
      if (!member) throw taken('EMAIL_TAKEN', 'email', 'The workspace has a member with that email.');
      await record(workspaceId, 'member.invite', email, { role: { from: null, to: role } });
      const { url, mailed } = await this.newPasswordLink(transaction, who, member, { mail });
      return Object.assign(memberView(member), { inviteUrl: url, mailed });
    });
  }

  async newPasswordLink(
    transaction: Queryable,
    who: Principal,
    member: Member,
    { mail }: { mail: boolean },
  ): Promise<{ url: string; mailed: boolean }> {
    const secret = newCredential();
    await this.links.replace(transaction, member.id, digest(secret), who.kind === 'member' ? who.id : null);
    const mailed = mail && (await this.invitations.queueFor(transaction, who, member, secret));
    return { url: passwordUrl(this.settings, secret), mailed };
  }

  /** From its first token on a member has tasks, which whoever kept the invitation must not come to read. */
  async noteToken(transaction: Queryable, holder: Pick<Member, 'id' | 'workspaceId'>): Promise<void> {
    const member = await this.lock(transaction, holder);
    if (!hasActed(member)) await this.links.endAllOf(transaction, member.id);
    if (!member.hadToken) await this.members.update(transaction, member.id, { hadToken: true });
  }

  async setRole(who: Principal, id: string, role: MemberRole, endings: Endings): Promise<Member> {
    const seen = await this.visibleTo(who, id);
    return this.audit.change(actorOf(who), async (transaction, record) => {
      const member = await this.lock(transaction, seen);
      if (member.role === role) return member;
      await this.assertLeavesAnOwner(transaction, who, member);
      await this.members.update(transaction, id, { role });
      await record(member.workspaceId, 'member.update', member.email, { role: { from: member.role, to: role } });
      if (member.role === 'owner') await this.links.endInvitationsBy(transaction, member.id);
      if (role === 'member') await endings.endAgentTokensMadeBy(transaction, record, member.id);
      return Object.assign(member, { role });
    });
  }

  removing(who: Principal, seen: Member, endings: Endings): Step {
    return async (transaction, record) => {
      const member = await this.lock(transaction, seen);
      await this.assertLeavesAnOwner(transaction, who, member);
      await this.members.delete(transaction, member.id);
      await record(member.workspaceId, 'member.remove', member.email, { role: { from: member.role, to: null } });
      await endings.endAgentTokensMadeBy(transaction, record, member.id);
    };
  }

  /** Locks the whole workspace, so that two owners cannot each demote the other at once. */
  async lock(transaction: Queryable, { id, workspaceId }: Pick<Member, 'id' | 'workspaceId'>): Promise<Member> {
    await this.workspaces.lock(transaction, workspaceId);
    const member = await this.members.find(id, transaction);
    if (!member) throw notFound('member');
    return member;
  }

  private async assertLeavesAnOwner(transaction: Queryable, who: Principal, member: Member): Promise<void> {
    if (who.kind === 'admin' || member.role !== 'owner') return;
    if (await this.members.hasOtherWorkingOwner(transaction, member, this.settings)) return;
    const message = 'A workspace needs an owner who can act. First make one of somebody who has joined.';
    throw new DomainError('conflict', 'LAST_OWNER', message);
  }
}
