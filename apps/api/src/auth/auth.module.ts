import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AuditModule } from '../audit/index.js';
import { KeysModule } from '../keys/index.js';
import { LimitsModule } from '../limits/index.js';
import { MailModule } from '../mail/index.js';
import { OutboxModule } from '../outbox/index.js';
import { WorkspacesModule } from '../workspaces/index.js';
import { AccessGuard } from './access.guard.js';
import { Authenticator } from './authenticator.js';
import { CredentialsController } from './credentials/credentials.controller.js';
import { CredentialsRepository } from './credentials/credentials.repository.js';
import { MeController } from './me.controller.js';
import { MembersController } from './members.controller.js';
import { SessionCookie } from './sessions/session-cookie.js';
import { SessionsRepository } from './sessions/sessions.repository.js';
import { SessionsService } from './sessions/sessions.service.js';
import { AccountsController } from './sign-in/accounts.controller.js';
import { AccountsRepository } from './sign-in/accounts.repository.js';
import { FirstOwnerService } from './sign-in/first-owner.service.js';
import { ForgottenPasswords } from './sign-in/forgotten-passwords.js';
import { GuessLimit } from './sign-in/guess-limit.js';
import { GuessesRepository } from './sign-in/guesses.repository.js';
import { PasswordsService } from './sign-in/passwords.service.js';
import { TokenEndings } from './tokens/token-endings.js';
import { TokensController } from './tokens/tokens.controller.js';
import { TokensRepository } from './tokens/tokens.repository.js';
import { TokensService } from './tokens/tokens.service.js';

const shared = [Authenticator, FirstOwnerService, TokensRepository, TokensService];

@Module({
  imports: [AuditModule, WorkspacesModule, KeysModule, LimitsModule, MailModule, OutboxModule],
  controllers: [MembersController, MeController, TokensController, CredentialsController, AccountsController],
  providers: [
    ...shared,
    AccountsRepository,
    CredentialsRepository,
    ForgottenPasswords,
    GuessesRepository,
    GuessLimit,
    PasswordsService,
    SessionCookie,
    SessionsRepository,
    SessionsService,
    TokenEndings,
    { provide: APP_GUARD, useClass: AccessGuard },
  ],
  exports: shared,
})
export class AuthModule {}
