import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/index.js';
import { AlertsModule } from '../alerts/index.js';
import { AuditModule } from '../audit/index.js';
import { DeskModule } from '../desk/index.js';
import { ErasureModule } from '../erasure/index.js';
import { KeysModule } from '../keys/index.js';
import { WorkspacesModule } from '../workspaces/index.js';
import { ConfigController } from './config.controller.js';
import { ConfigService } from './config.service.js';
import { Reconciler } from './reconciler.js';
import { AgentsSection } from './sections/agents.section.js';
import { AlertsSection } from './sections/alerts.section.js';
import { GuestsSection } from './sections/guests.section.js';
import { KeysSection } from './sections/keys.section.js';
import { ModerationSection, SettingsSection } from './sections/workspace.sections.js';

const sections = [SettingsSection, ModerationSection, GuestsSection, AgentsSection, KeysSection, AlertsSection];

@Module({
  imports: [AuditModule, WorkspacesModule, KeysModule, AgentsModule, DeskModule, AlertsModule, ErasureModule],
  controllers: [ConfigController],
  providers: [ConfigService, Reconciler, ...sections],
})
export class FleetModule {}
