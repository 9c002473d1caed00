import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, OWNERS, type Principal, Who } from '../access/index.js';
import { notFound } from '../common/index.js';
import { mapPage, type Page, PageQuery, Returns, ReturnsPage } from '../http/index.js';
import {
  InvitedMemberView,
  InviteMember,
  MembersService,
  MemberView,
  memberView,
  UpdateMember,
} from '../workspaces/index.js';
import { LeaveWorkspace } from './accounts/account.dto.js';
import { callerOf, membershipIn, type Session } from './accounts/account.js';
import { AccountsService } from './accounts/accounts.service.js';
import { SignedIn } from './sessions/parameters.js';
import { TokenEndings } from './tokens/token-endings.js';

/** In `auth`, because a demotion or a removal also ends tokens. */
@ApiTags('Members')
@Controller('api/v1')
export class MembersController {
  constructor(
    private readonly members: MembersService,
    private readonly accounts: AccountsService,
    private readonly endings: TokenEndings,
  ) {}

  @Get('workspaces/:slug/members')
  @Access(OPERATORS)
  @ReturnsPage("List a workspace's members", MemberView)
  async list(@Who() who: Principal, @Param('slug') slug: string, @Query() query: PageQuery): Promise<Page<MemberView>> {
    return mapPage(await this.members.list(who, slug, query), memberView);
  }

  @Post('workspaces/:slug/members')
  @Access(OWNERS)
  @Returns(201, 'Invite a member', InvitedMemberView)
  invite(@Who() who: Principal, @Param('slug') slug: string, @Body() body: InviteMember): Promise<InvitedMemberView> {
    return this.members.invite(who, slug, body);
  }

  @Patch('members/:id')
  @Access(OWNERS)
  @Returns(200, "Change a member's role", MemberView)
  async update(@Who() who: Principal, @Param('id') id: string, @Body() body: UpdateMember): Promise<MemberView> {
    return memberView(await this.members.setRole(who, id, body.role, this.endings));
  }

  @Delete('members/:id')
  @Access(OWNERS)
  @Returns(204, "Remove a member, and end their tokens, their invitations and the agents' tokens that they made")
  remove(@Who() who: Principal, @Param('id') id: string): Promise<void> {
    return this.accounts.removeMember(who, id);
  }

  @Post('account/leave')
  @Access('session')
  @Returns(204, 'Leave one of your workspaces, which ends what a removal ends')
  leave(@SignedIn() session: Session, @Body() body: LeaveWorkspace): Promise<void> {
    const member = membershipIn(session.account, body.workspace);
    if (!member) throw notFound('workspace');
    return this.accounts.removeMember(callerOf(session, member), member.id);
  }
}
