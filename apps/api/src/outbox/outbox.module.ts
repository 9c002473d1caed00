import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/index.js';
import { DeliveriesRepository } from './deliveries.repository.js';
import { JobQueues } from './job-queues.js';
import { DeliveryLogController } from './log/delivery-log.controller.js';
import { DeliveryLogRepository } from './log/delivery-log.repository.js';
import { DeliveryLogService } from './log/delivery-log.service.js';
import { Outbox } from './outbox.service.js';

@Module({
  imports: [AuditModule],
  controllers: [DeliveryLogController],
  providers: [DeliveriesRepository, DeliveryLogRepository, DeliveryLogService, JobQueues, Outbox],
  exports: [DeliveriesRepository, JobQueues, Outbox],
})
export class OutboxModule {}
