import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/index.js';
import { AuditModule } from '../audit/index.js';
import { AuthModule } from '../auth/index.js';
import { FilesModule } from '../files/index.js';
import { InboxModule } from '../inbox/index.js';
import { KeysModule } from '../keys/index.js';
import { LimitsModule } from '../limits/index.js';
import { OutboxModule } from '../outbox/index.js';
import { RemoteModule } from '../remote/index.js';
import { WorkspacesModule } from '../workspaces/index.js';
import { ContentsController } from './deletion/contents.controller.js';
import { ContentsRepository } from './deletion/contents.repository.js';
import { DeletionController } from './deletion/deletion.controller.js';
import { DeletionService } from './deletion/deletion.service.js';
import { RetentionRepository } from './retention/retention.repository.js';
import { RetentionService } from './retention/retention.service.js';

@Module({
  imports: [
    AuditModule,
    OutboxModule,
    LimitsModule,
    WorkspacesModule,
    KeysModule,
    AuthModule,
    AgentsModule,
    FilesModule,
    InboxModule,
    RemoteModule,
  ],
  controllers: [ContentsController, DeletionController],
  providers: [ContentsRepository, DeletionService, RetentionRepository, RetentionService],
  exports: [DeletionService],
})
export class ErasureModule {}
