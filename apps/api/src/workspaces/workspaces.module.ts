import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/index.js';
import { GuestsController } from './guests/guests.controller.js';
import { GuestsRepository } from './guests/guests.repository.js';
import { GuestsService } from './guests/guests.service.js';
import { HandlesRepository } from './handles.repository.js';
import { MembersRepository } from './members/members.repository.js';
import { MembersService } from './members/members.service.js';
import { WorkspacesController } from './workspaces.controller.js';
import { WorkspacesRepository } from './workspaces.repository.js';
import { WorkspacesService } from './workspaces.service.js';

const shared = [GuestsService, HandlesRepository, MembersRepository, MembersService, WorkspacesRepository];

@Module({
  imports: [AuditModule],
  controllers: [WorkspacesController, GuestsController],
  providers: [...shared, GuestsRepository, WorkspacesService],
  exports: shared,
})
export class WorkspacesModule {}
