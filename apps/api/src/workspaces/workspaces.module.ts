import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/index.js';
import { LimitsModule } from '../limits/index.js';
import { MailModule } from '../mail/index.js';
import { OutboxModule } from '../outbox/index.js';
import { GuestIdentitiesRepository } from './guests/guest-identities.repository.js';
import { GuestsController } from './guests/guests.controller.js';
import { GuestsRepository } from './guests/guests.repository.js';
import { GuestsService } from './guests/guests.service.js';
import { HandlesRepository } from './handles.repository.js';
import { InvitationMail } from './members/invitation-mail.js';
import { MembersRepository } from './members/members.repository.js';
import { MembersService } from './members/members.service.js';
import { PasswordLinksRepository } from './members/password-links.repository.js';
import { WorkspacesController } from './workspaces.controller.js';
import { WorkspacesRepository } from './workspaces.repository.js';
import { WorkspacesService } from './workspaces.service.js';

const shared = [
  GuestIdentitiesRepository,
  GuestsRepository,
  GuestsService,
  HandlesRepository,
  MembersRepository,
  MembersService,
  PasswordLinksRepository,
  WorkspacesRepository,
  WorkspacesService,
];

@Module({
  imports: [AuditModule, LimitsModule, MailModule, OutboxModule],
  controllers: [WorkspacesController, GuestsController],
  providers: [...shared, InvitationMail],
  exports: shared,
})
export class WorkspacesModule {}
