import { Module, type OnModuleInit } from '@nestjs/common';
import { AgentsModule } from '../agents/index.js';
import { AuthModule } from '../auth/index.js';
import { FilesModule } from '../files/index.js';
import { ErrorFilter } from '../http/index.js';
import { IdentityModule } from '../identity/index.js';
import { InboxModule } from '../inbox/index.js';
import { OutboxModule } from '../outbox/index.js';
import { PushModule } from '../push/index.js';
import { TasksModule } from '../tasks/index.js';
import { AddressService } from './address.service.js';
import { AnswerWaits } from './answer-waits.js';
import { Cards } from './cards.js';
import { AddressCalls } from './http/address-calls.js';
import { BrowserOrigins } from './http/browser-origins.js';
import { CardController } from './http/card.controller.js';
import { FilesAtAddress } from './http/files-at-address.js';
import { HttpJsonController } from './http/http-json.controller.js';
import { httpJsonErrors } from './http/http-json.js';
import { JsonRpcController } from './http/json-rpc.controller.js';
import { jsonRpcErrors } from './http/json-rpc.js';
import { OpenStreams } from './http/open-streams.js';
import { Responder } from './http/responder.js';
import { UploadController } from './http/upload.controller.js';
import { Operations } from './operations.js';
import { PushConfigReader } from './push/push-config-reader.js';
import { PushConfigsService } from './push/push-configs.service.js';
import { PushDeliveryHandler } from './push/push-delivery.js';
import { StreamsService } from './streams/streams.service.js';
import { TaskFollower } from './streams/task-follower.js';

@Module({
  imports: [InboxModule, OutboxModule, IdentityModule, AuthModule, AgentsModule, FilesModule, TasksModule, PushModule],
  controllers: [JsonRpcController, CardController, HttpJsonController, UploadController],
  providers: [
    AddressCalls,
    AddressService,
    AnswerWaits,
    BrowserOrigins,
    Cards,
    FilesAtAddress,
    Operations,
    OpenStreams,
    Responder,
    TaskFollower,
    StreamsService,
    PushConfigReader,
    PushConfigsService,
    PushDeliveryHandler,
  ],
  exports: [Cards, Operations, Responder],
})
export class A2aModule implements OnModuleInit {
  constructor(private readonly errors: ErrorFilter) {}

  onModuleInit(): void {
    this.errors.addFormat(jsonRpcErrors);
    this.errors.addFormat(httpJsonErrors);
  }
}
