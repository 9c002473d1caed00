import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/index.js';
import { AuthModule } from '../auth/index.js';
import { InboxModule } from '../inbox/index.js';
import { OutboxModule } from '../outbox/index.js';
import { HealthController } from './health.controller.js';
import { ActivityMetrics } from './metrics/activity-metrics.js';
import { BacklogRepository } from './metrics/backlog.repository.js';
import { MetricsController } from './metrics/metrics.controller.js';
import { MetricsService } from './metrics/metrics.service.js';
import { ActivityCounter } from './overview/activity-counter.js';
import { CountsRepository } from './overview/counts.repository.js';
import { LoadRepository } from './overview/load.repository.js';
import { OverviewController } from './overview/overview.controller.js';
import { OverviewService } from './overview/overview.service.js';
import { Readiness } from './readiness.js';

@Module({
  imports: [AuthModule, AgentsModule, InboxModule, OutboxModule],
  controllers: [HealthController, MetricsController, OverviewController],
  providers: [
    ActivityCounter,
    ActivityMetrics,
    BacklogRepository,
    CountsRepository,
    LoadRepository,
    MetricsService,
    OverviewService,
    Readiness,
  ],
})
export class MonitoringModule {}
