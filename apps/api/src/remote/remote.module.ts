import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/index.js';
import { AuditModule } from '../audit/index.js';
import { FilesModule } from '../files/index.js';
import { IdentityModule } from '../identity/index.js';
import { InboxModule } from '../inbox/index.js';
import { ModerationModule } from '../moderation/index.js';
import { Cards } from './cards.js';
import { CardsRepository } from './cards.repository.js';
import { LastCancels } from './last-cancels.js';
import { LastCancelsRepository } from './last-cancels.repository.js';
import { LinksRepository } from './links.repository.js';
import { Lookout } from './lookout.js';
import { LooksRepository } from './looks.repository.js';
import { Partners } from './partners.js';
import { PushesController } from './pushes.controller.js';
import { RelayJobs } from './relay-jobs.js';
import { RemoteWorker } from './remote-worker.js';
import { SavingController } from './saving.controller.js';
import { Setbacks } from './setbacks.js';

@Module({
  imports: [AuditModule, AgentsModule, FilesModule, IdentityModule, ModerationModule, InboxModule],
  controllers: [PushesController, SavingController],
  providers: [
    Cards,
    CardsRepository,
    LastCancels,
    LastCancelsRepository,
    LinksRepository,
    Lookout,
    LooksRepository,
    Partners,
    RelayJobs,
    RemoteWorker,
    Setbacks,
  ],
  exports: [LastCancels],
})
export class RemoteModule {}
