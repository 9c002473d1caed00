import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AuditModule } from '../audit/index.js';
import { KeysModule } from '../keys/index.js';
import { LimitsModule } from '../limits/index.js';
import { MailModule } from '../mail/index.js';
import { OutboxModule } from '../outbox/index.js';
import { WorkspacesModule } from '../workspaces/index.js';
import { AccessGuard } from './access.guard.js';
import { AccountChanges } from './accounts/account-changes.js';
import { AccountsRepository } from './accounts/accounts.repository.js';
import { AccountsService } from './accounts/accounts.service.js';
import { AllAccountsController } from './accounts/all-accounts.controller.js';
import { JoiningService } from './accounts/joining.service.js';
import { OwnAccountController } from './accounts/own-account.controller.js';
import { Authenticator } from './authenticator.js';
import { CredentialsController } from './credentials/credentials.controller.js';
import { CredentialsRepository } from './credentials/credentials.repository.js';
import { MeController } from './me.controller.js';
import { MembersController } from './members.controller.js';
import { SessionCookie } from './sessions/session-cookie.js';
import { SessionsRepository } from './sessions/sessions.repository.js';
import { SessionsService } from './sessions/sessions.service.js';
import { FirstOwnerService } from './sign-in/first-owner.service.js';
import { ForgottenPasswords } from './sign-in/forgotten-passwords.js';
import { GuessLimit } from './sign-in/guess-limit.js';
import { GuessesRepository } from './sign-in/guesses.repository.js';
import { NewLinksService } from './sign-in/new-links.service.js';
import { PasswordsService } from './sign-in/passwords.service.js';
import { SetupLinksRepository } from './sign-in/setup-links.repository.js';
import { AccountsController } from './sign-in/sign-in.controller.js';
import { OidcProvider } from './sso/oidc-provider.js';
import { SsoController } from './sso/sso.controller.js';
import { SsoService } from './sso/sso.service.js';
import { TokenEndings } from './tokens/token-endings.js';
import { TokensController } from './tokens/tokens.controller.js';
import { TokensRepository } from './tokens/tokens.repository.js';
import { TokensService } from './tokens/tokens.service.js';

const shared = [AccountsService, Authenticator, FirstOwnerService, TokensRepository, TokensService];

@Module({
  imports: [AuditModule, WorkspacesModule, KeysModule, LimitsModule, MailModule, OutboxModule],
  controllers: [
    MembersController,
    MeController,
    TokensController,
    CredentialsController,
    AccountsController,
    OwnAccountController,
    AllAccountsController,
    SsoController,
  ],
  providers: [
    ...shared,
    AccountChanges,
    AccountsRepository,
    CredentialsRepository,
    ForgottenPasswords,
    GuessesRepository,
    GuessLimit,
    JoiningService,
    NewLinksService,
    OidcProvider,
    PasswordsService,
    SessionCookie,
    SessionsRepository,
    SessionsService,
    SetupLinksRepository,
    SsoService,
    TokenEndings,
    { provide: APP_GUARD, useClass: AccessGuard },
  ],
  exports: shared,
})
export class AuthModule {}
