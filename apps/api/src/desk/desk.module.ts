import { Module } from '@nestjs/common';
import { A2aModule } from '../a2a/index.js';
import { AgentsModule } from '../agents/index.js';
import { AuditModule } from '../audit/index.js';
import { AuthModule } from '../auth/index.js';
import { InboxModule } from '../inbox/index.js';
import { DeadItemsRepository } from './dead-items/dead-items.repository.js';
import { DeadItemsService } from './dead-items/dead-items.service.js';
import { InterventionsService } from './interventions.service.js';
import { OperatorInboxController } from './operator-inbox.controller.js';
import { RefusalCounter } from './refusals/refusal-counter.js';
import { RefusalsController } from './refusals/refusals.controller.js';
import { RefusalsRepository } from './refusals/refusals.repository.js';
import { TaskSearchRepository } from './search/task-search.repository.js';
import { TaskSearchService } from './search/task-search.service.js';
import { CardPreviewController } from './test-call/card-preview.controller.js';
import { TestCallController } from './test-call/test-call.controller.js';
import { ThreadsRepository } from './threads/threads.repository.js';
import { ThreadsService } from './threads/threads.service.js';

/** An agent's inbox as its operators work it. */
@Module({
  imports: [AuditModule, AuthModule, AgentsModule, InboxModule, A2aModule],
  controllers: [CardPreviewController, OperatorInboxController, RefusalsController, TestCallController],
  providers: [
    DeadItemsRepository,
    DeadItemsService,
    InterventionsService,
    RefusalCounter,
    RefusalsRepository,
    TaskSearchRepository,
    TaskSearchService,
    ThreadsRepository,
    ThreadsService,
  ],
})
export class DeskModule {}
