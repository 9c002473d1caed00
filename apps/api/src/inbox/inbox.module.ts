import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/index.js';
import { AuditModule } from '../audit/index.js';
import { AuthModule } from '../auth/index.js';
import { FilesModule } from '../files/index.js';
import { KeysModule } from '../keys/index.js';
import { ModerationModule } from '../moderation/index.js';
import { OutboxModule } from '../outbox/index.js';
import { TasksModule } from '../tasks/index.js';
import { AcceptRepository } from './accepting/accept.repository.js';
import { AcceptService } from './accepting/accept.service.js';
import { CallerUploads } from './accepting/caller-uploads.js';
import { SendService } from './accepting/send.service.js';
import { AnswerFiles } from './answer-files.js';
import { ApprovingService } from './approving/approving.service.js';
import { HeldRepository } from './approving/held.repository.js';
import { ChangesRepository } from './changing/changes.repository.js';
import { TaskChanges } from './changing/task-changes.js';
import { AnswerDeliveryHandler } from './delivering/answer-delivery.js';
import { AnswerMarksRepository } from './delivering/answer-marks.repository.js';
import { ReadAnswers } from './delivering/read-answers.js';
import { WebhookDeliveryHandler } from './delivering/webhook-delivery.js';
import { WebhookController } from './delivering/webhook.controller.js';
import { EndingService } from './ending.service.js';
import { Rests } from './health/rests.js';
import { RestsRepository } from './health/rests.repository.js';
import { InboxActivity } from './inbox-activity.js';
import { InboxController } from './inbox.controller.js';
import { AnsweringService } from './leasing/answering.service.js';
import { Conversations } from './leasing/conversations.js';
import { ConversationsRepository } from './leasing/conversations.repository.js';
import { ItemsRepository } from './leasing/items.repository.js';
import { LeaseService } from './leasing/lease.service.js';
import { SleepingPolls } from './leasing/sleeping-polls.js';
import { Prospects } from './prospects.js';
import { FileScreen } from './screening/file-screen.js';
import { InputScreen } from './screening/input-screen.js';
import { OutputScreen } from './screening/output-screen.js';
import { SentOutputRepository } from './screening/sent-output.js';
import { SteppingInService } from './stepping-in.service.js';
import { ErasingRepository } from './upkeep/erasing.repository.js';
import { InboxSweeps } from './upkeep/inbox-sweeps.js';
import { SweepsRepository } from './upkeep/sweeps.repository.js';

const shared = [
  AcceptService,
  AnswerFiles,
  AnsweringService,
  ApprovingService,
  CallerUploads,
  EndingService,
  ErasingRepository,
  HeldRepository,
  InboxActivity,
  InboxSweeps,
  InputScreen,
  LeaseService,
  Prospects,
  ReadAnswers,
  Rests,
  SendService,
  SteppingInService,
];

@Module({
  imports: [
    AuditModule,
    OutboxModule,
    ModerationModule,
    KeysModule,
    AuthModule,
    AgentsModule,
    FilesModule,
    TasksModule,
  ],
  controllers: [InboxController, WebhookController],
  providers: [
    ...shared,
    AcceptRepository,
    AnswerDeliveryHandler,
    AnswerMarksRepository,
    ChangesRepository,
    Conversations,
    ConversationsRepository,
    FileScreen,
    ItemsRepository,
    OutputScreen,
    RestsRepository,
    SentOutputRepository,
    SleepingPolls,
    SweepsRepository,
    TaskChanges,
    WebhookDeliveryHandler,
  ],
  exports: shared,
})
export class InboxModule {}
