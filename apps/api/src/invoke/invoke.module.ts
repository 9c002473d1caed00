import { Module } from '@nestjs/common';
import { A2aModule } from '../a2a/index.js';
import { AgentsModule } from '../agents/index.js';
import { InboxModule } from '../inbox/index.js';
import { KeysModule } from '../keys/index.js';
import { LimitsModule } from '../limits/index.js';
import { Intake } from './calls/intake.js';
import { InvocationsRepository } from './calls/invocations.repository.js';
import { InvokeService } from './calls/invoke.service.js';
import { Settlement } from './calls/settlement.js';
import { KeyAccess } from './key-access.js';
import { CompletionController } from './transports/completion.controller.js';
import { InvokeCardsController } from './transports/invoke-cards.controller.js';
import { InvokeRpcController } from './transports/invoke-rpc.controller.js';

@Module({
  imports: [LimitsModule, KeysModule, AgentsModule, InboxModule, A2aModule],
  controllers: [InvokeRpcController, CompletionController, InvokeCardsController],
  providers: [Intake, InvocationsRepository, InvokeService, KeyAccess, Settlement],
  exports: [Settlement],
})
export class InvokeModule {}
