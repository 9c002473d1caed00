import { Module } from '@nestjs/common';
import { A2aModule } from '../a2a/index.js';
import { AgentsModule } from '../agents/index.js';
import { AuditModule } from '../audit/index.js';
import { AuthModule } from '../auth/index.js';
import { FilesModule } from '../files/index.js';
import { InboxModule } from '../inbox/index.js';
import { WorkspacesModule } from '../workspaces/index.js';
import { AttentionController } from './attention/attention.controller.js';
import { AttentionRepository } from './attention/attention.repository.js';
import { AttentionService } from './attention/attention.service.js';
import { BlockingController } from './blocking/blocking.controller.js';
import { BlockingService } from './blocking/blocking.service.js';
import { ClearingService } from './blocking/clearing.service.js';
import { ClearingsRepository } from './blocking/clearings.repository.js';
import { GuestDeletionController } from './blocking/guest-deletion.controller.js';
import { GuestDeletionService } from './blocking/guest-deletion.service.js';
import { SendersRepository } from './blocking/senders.repository.js';
import { BulkController } from './bulk/bulk.controller.js';
import { BulkRepository } from './bulk/bulk.repository.js';
import { BulkService } from './bulk/bulk.service.js';
import { ChoosingService } from './bulk/choosing.service.js';
import { DeadItemsController } from './dead-items/dead-items.controller.js';
import { DeadItemsRepository } from './dead-items/dead-items.repository.js';
import { DeadItemsService } from './dead-items/dead-items.service.js';
import { DeskUploadsController } from './desk-uploads.controller.js';
import { InterventionsService } from './interventions.service.js';
import { OperatorInboxController } from './operator-inbox.controller.js';
import { RefusalCounter } from './refusals/refusal-counter.js';
import { RefusalsController } from './refusals/refusals.controller.js';
import { RefusalsRepository } from './refusals/refusals.repository.js';
import { IndexPace } from './search/indexing/index-pace.js';
import { IndexRepository } from './search/indexing/index.repository.js';
import { Indexer } from './search/indexing/indexer.js';
import { TaskSearchRepository } from './search/task-search.repository.js';
import { TaskSearchService } from './search/task-search.service.js';
import { TaskTextsRepository } from './search/task-texts.repository.js';
import { CardPreviewController } from './test-call/card-preview.controller.js';
import { TestCallController } from './test-call/test-call.controller.js';
import { ThreadsRepository } from './threads/threads.repository.js';
import { ThreadsService } from './threads/threads.service.js';

/** An agent's inbox as its operators work it. */
@Module({
  imports: [FilesModule, AuditModule, WorkspacesModule, AuthModule, AgentsModule, InboxModule, A2aModule],
  controllers: [
    DeskUploadsController,
    AttentionController,
    BlockingController,
    BulkController,
    CardPreviewController,
    DeadItemsController,
    GuestDeletionController,
    OperatorInboxController,
    RefusalsController,
    TestCallController,
  ],
  providers: [
    AttentionRepository,
    AttentionService,
    BlockingService,
    BulkRepository,
    BulkService,
    ChoosingService,
    ClearingService,
    ClearingsRepository,
    DeadItemsRepository,
    DeadItemsService,
    GuestDeletionService,
    Indexer,
    IndexPace,
    IndexRepository,
    InterventionsService,
    RefusalCounter,
    RefusalsRepository,
    SendersRepository,
    TaskSearchRepository,
    TaskSearchService,
    TaskTextsRepository,
    ThreadsRepository,
    ThreadsService,
  ],
  exports: [GuestDeletionService],
})
export class DeskModule {}
