import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/index.js';
import { LimitsModule } from '../limits/index.js';
import { MailModule } from '../mail/index.js';
import { OutboxModule } from '../outbox/index.js';
import { WorkspacesModule } from '../workspaces/index.js';
import { AlertChannelsController } from './channels/channels.controller.js';
import { ChannelsRepository } from './channels/channels.repository.js';
import { ChannelsService } from './channels/channels.service.js';
import { AlertDeliveryHandler } from './sending/alert-delivery.js';
import { AlertSender } from './sending/alert-sender.js';
import { ReadingsRepository } from './watching/readings.repository.js';
import { Watcher } from './watching/watcher.js';

@Module({
  imports: [AuditModule, LimitsModule, MailModule, OutboxModule, WorkspacesModule],
  controllers: [AlertChannelsController],
  providers: [AlertDeliveryHandler, AlertSender, ChannelsRepository, ChannelsService, ReadingsRepository, Watcher],
  exports: [ChannelsRepository, ChannelsService],
})
export class AlertsModule {}
