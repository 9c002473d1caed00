import { Body, Controller, Delete, Get, Param, Post, Put, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Access, MEMBER_ROLES, type MemberCaller, OWNERS, type Principal, Who } from '../../access/index.js';
import { Settings } from '../../config/index.js';
import { clientNetwork, Returns } from '../../http/index.js';
import { Mailer } from '../../mail/index.js';
import { callerOf, type Entrant } from '../accounts/account.js';
import { MeView, meView } from '../me.controller.js';
import { Reply } from '../sessions/parameters.js';
import { assertFromConsole } from '../sessions/session-cookie.js';
import { SessionsService } from '../sessions/sessions.service.js';
import { FirstOwnerService } from './first-owner.service.js';
import { ForgottenPasswords } from './forgotten-passwords.js';
import { NewLinksService } from './new-links.service.js';
import { PasswordsService } from './passwords.service.js';
import {
  ChangePassword,
  CreateFirstOwner,
  ForgotPassword,
  LinkHolderView,
  LinkSecret,
  PasswordLinkView,
  SetPassword,
  SetupView,
  SignIn,
} from './sign-in.dto.js';

/** Its name is part of the operations' IDs, which generated clients use. */
@ApiTags('Accounts')
@Controller('api/v1')
@Access('public')
export class AccountsController {
  constructor(
    private readonly settings: Settings,
    private readonly firstOwner: FirstOwnerService,
    private readonly passwords: PasswordsService,
    private readonly newLinks: NewLinksService,
    private readonly forgotten: ForgottenPasswords,
    private readonly sessions: SessionsService,
    private readonly mailer: Mailer,
  ) {}

  @Get('setup')
  @Returns(
    200,
    'Whether the server still needs its first owner, whether it sends mail, and how people sign in',
    SetupView,
  )
  async setup(): Promise<SetupView> {
    return {
      needed: await this.firstOwner.isNeeded(),
      mail: this.mailer.isOn || undefined,
      sso: this.settings.sso && true,
      passwordsOff: !this.settings.passwords || undefined,
    };
  }

  @Post('setup')
  @Returns(201, 'Create the first owner with the link printed at start, and sign in', MeView)
  createFirstOwner(@Body() body: CreateFirstOwner, @Reply() response: Response): Promise<MeView> {
    return this.signInAs(() => this.firstOwner.create(body), response);
  }

  @Post('session')
  @Returns(201, 'Sign in to the console', MeView)
  signIn(@Body() body: SignIn, @Reply() response: Response): Promise<MeView> {
    return this.signInAs(() => this.passwords.check(body, clientNetwork(response.req)), response);
  }

  @Delete('session')
  @Returns(204, 'Sign out')
  signOut(@Req() request: Request, @Reply() response: Response): Promise<void> {
    assertFromConsole(request);
    return this.sessions.end(request, response);
  }

  @Post('password-link/request')
  @Returns(204, 'Mail a reset link to an address, if it has an account. The answer does not say')
  requestLink(@Body() body: ForgotPassword, @Req() request: Request): Promise<void> {
    assertFromConsole(request);
    return this.forgotten.request(body.email, clientNetwork(request));
  }

  @Post('password-link/holder')
  @Returns(200, 'Whose password a link sets', LinkHolderView)
  async linkHolder(@Body() body: LinkSecret): Promise<LinkHolderView> {
    const { email, workspace, hasAccount } = await this.passwords.linkHolder(body.secret);
    return { email, workspace, isReset: hasAccount || undefined };
  }

  @Post('password-link/use')
  @Returns(201, 'Set a password with an invitation or a reset link, and sign in', MeView)
  useLink(@Body() body: SetPassword, @Reply() response: Response): Promise<MeView> {
    return this.signInAs(() => this.passwords.setByLink(body), response);
  }

  @Put('me/password')
  @Access(MEMBER_ROLES)
  @Returns(204, "Change your password, and end your other sessions and tokens, and the agents' tokens that you made")
  changePassword(@Who() who: MemberCaller, @Body() body: ChangePassword, @Req() request: Request): Promise<void> {
    return this.passwords.change(who, body, clientNetwork(request));
  }

  @Post('members/:id/password-link')
  @Access(OWNERS)
  @Returns(201, "Renew an invitation or, as the administrator, reset a member's password", PasswordLinkView)
  newLink(@Who() who: Principal, @Param('id') id: string): Promise<PasswordLinkView> {
    return this.newLinks.make(who, id);
  }

  /** Another site must not sign a visitor in to an account of its choosing either. */
  private async signInAs(prove: () => Promise<Entrant>, response: Response): Promise<MeView> {
    assertFromConsole(response.req);
    const session = await this.sessions.start(await prove(), response);
    const member = session.account.memberships.find(({ id }) => id === session.memberId);
    return member ? meView(callerOf(session, member)) : { kind: 'member', email: session.account.email };
  }
}
