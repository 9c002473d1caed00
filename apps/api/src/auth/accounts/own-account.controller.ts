import { Body, Controller, Get, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { Access } from '../../access/index.js';
import { clientNetwork, Returns } from '../../http/index.js';
import { Reply, SignedIn } from '../sessions/parameters.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { FirstOwnerService } from '../sign-in/first-owner.service.js';
import { LinkSecret } from '../sign-in/sign-in.dto.js';
import { AcceptInvitation, CreateOwnWorkspace, JoinAccount, OwnAccountView, ownAccountView } from './account.dto.js';
import type { Entrant, Session } from './account.js';
import { JoiningService } from './joining.service.js';

/** For a session only. A token belongs to one workspace, and may be held by somebody who must not see the others. */
@ApiTags('Accounts')
@Controller('api/v1/account')
@Access('session')
export class OwnAccountController {
  constructor(
    private readonly joining: JoiningService,
    private readonly firstOwner: FirstOwnerService,
    private readonly sessions: SessionsService,
  ) {}

  @Get()
  @Returns(200, 'Your account and its workspaces', OwnAccountView)
  show(@SignedIn() session: Session): OwnAccountView {
    return ownAccountView(session);
  }

  @Post('invitations')
  @Returns(201, "Add an invitation's workspace, or a reset link's account, to your account", OwnAccountView)
  accept(@SignedIn() own: Session, @Body() body: AcceptInvitation, @Reply() reply: Response): Promise<OwnAccountView> {
    return this.carryOn(own, this.joining.acceptInvitation(own.account, body, clientNetwork(reply.req)), reply);
  }

  @Post('join')
  @Returns(201, 'Join another account of yours to this one', OwnAccountView)
  join(@SignedIn() own: Session, @Body() body: JoinAccount, @Reply() reply: Response): Promise<OwnAccountView> {
    return this.carryOn(own, this.joining.joinAccount(own.account, body, clientNetwork(reply.req)), reply);
  }

  @Post('workspaces')
  @Returns(201, 'Make a workspace and become its owner, if the administrator allows you', OwnAccountView)
  create(
    @SignedIn() own: Session,
    @Body() body: CreateOwnWorkspace,
    @Reply() reply: Response,
  ): Promise<OwnAccountView> {
    return this.carryOn(own, this.joining.createWorkspace(own.account, body, clientNetwork(reply.req)), reply);
  }

  @Post('setup')
  @Returns(201, 'After a single sign-on, become the first owner with the link printed at start', OwnAccountView)
  setUp(@SignedIn() own: Session, @Body() body: LinkSecret, @Reply() reply: Response): Promise<OwnAccountView> {
    return this.carryOn(own, this.firstOwner.become(own.account, body.secret), reply);
  }

  /** A new password has ended every session, this one too, since its cookie may have been copied. */
  private async carryOn(own: Session, gaining: Promise<Entrant>, response: Response): Promise<OwnAccountView> {
    const entrant = await gaining;
    const isSame = entrant.account.passwordHash === own.account.passwordHash;
    const session = await (isSame ? this.sessions.require(response.req) : this.sessions.start(entrant, response));
    return ownAccountView({ ...session, memberId: entrant.memberId ?? session.memberId });
  }
}
