import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/index.js';
import { FilesModule } from '../files/index.js';
import { InboxModule } from '../inbox/index.js';
import { InvokeModule } from '../invoke/index.js';
import { ModerationModule } from '../moderation/index.js';
import { OutboxModule } from '../outbox/index.js';
import { HostedWorker } from './hosted-worker.js';
import { HostedController } from './hosted.controller.js';
import { HostedService } from './hosted.service.js';
import { ModelUsageRepository } from './model-usage.repository.js';
import { Model } from './model.js';
import { ShownFiles } from './shown-files.js';
import { TurnsRepository } from './turns.repository.js';

@Module({
  imports: [OutboxModule, AgentsModule, ModerationModule, FilesModule, InboxModule, InvokeModule],
  controllers: [HostedController],
  providers: [HostedService, HostedWorker, Model, ModelUsageRepository, ShownFiles, TurnsRepository],
})
export class HostedModule {}
