import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/index.js';
import { AuthModule } from '../auth/index.js';
import { IdentityModule } from '../identity/index.js';
import { WorkspacesModule } from '../workspaces/index.js';
import { AgentDirectory } from './agent-directory.js';
import { AgentViews } from './agent-views.js';
import { AgentsController } from './agents.controller.js';
import { AgentsRepository } from './agents.repository.js';
import { AgentsService } from './agents.service.js';
import { ConditionsRepository } from './condition.js';
import { LinksController } from './links.controller.js';
import { PairingController } from './pairing.controller.js';
import { PairingService } from './pairing.service.js';
import { Presence } from './presence.js';
import { PresenceRepository } from './presence.repository.js';
import { TeamController } from './team.controller.js';
import { TeamService } from './team.service.js';

const shared = [
  AgentDirectory,
  AgentViews,
  AgentsRepository,
  AgentsService,
  ConditionsRepository,
  Presence,
  TeamService,
];

@Module({
  imports: [AuditModule, WorkspacesModule, IdentityModule, AuthModule],
  controllers: [AgentsController, LinksController, PairingController, TeamController],
  providers: [...shared, PairingService, PresenceRepository],
  exports: shared,
})
export class AgentsModule {}
