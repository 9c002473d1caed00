import { Body, Controller, Post, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Access } from '../../access/index.js';
import { clientNetwork, Returns } from '../../http/index.js';
import { OwnAccountView, ownAccountView } from '../accounts/account.dto.js';
import type { Session } from '../accounts/account.js';
import { Reply, SignedIn } from '../sessions/parameters.js';
import { assertFromConsole } from '../sessions/session-cookie.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { FinishSso, LinkSso, SsoAttemptView } from './sso.dto.js';
import { SsoService } from './sso.service.js';

@ApiTags('Accounts')
@Controller('api/v1')
export class SsoController {
  constructor(
    private readonly sso: SsoService,
    private readonly sessions: SessionsService,
  ) {}

  @Post('sso/begin')
  @Access('public')
  @Returns(201, 'Begin a single sign-on', SsoAttemptView)
  begin(@Req() request: Request): Promise<SsoAttemptView> {
    assertFromConsole(request);
    return this.sso.begin();
  }

  @Post('account/sso')
  @Access('session')
  @Returns(201, "Begin a single sign-on whose identity takes your password's place", SsoAttemptView)
  link(@SignedIn() session: Session, @Body() body: LinkSso, @Req() request: Request): Promise<SsoAttemptView> {
    return this.sso.beginLinking(session, body.currentPassword, clientNetwork(request));
  }

  @Post('sso/finish')
  @Access('public')
  @Returns(201, "Sign in with the provider's answer", OwnAccountView)
  async finish(@Body() body: FinishSso, @Reply() response: Response): Promise<OwnAccountView> {
    assertFromConsole(response.req);
    const entrant = await this.sso.finish(body, () => this.sessions.require(response.req));
    return ownAccountView(await this.sessions.start(entrant, response));
  }
}
