import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/index.js';
import { AuthModule } from '../auth/index.js';
import { DirectoryModule } from '../directory/index.js';
import { FilesModule } from '../files/index.js';
import { InboxModule } from '../inbox/index.js';
import { TasksModule } from '../tasks/index.js';
import { Exchanges } from './exchange.js';
import { McpFiles } from './files.service.js';
import { McpController } from './mcp.controller.js';
import { McpRepository } from './mcp.repository.js';
import { ReceivingService } from './receiving.service.js';
import { SendingService } from './sending.service.js';

@Module({
  imports: [AuthModule, AgentsModule, DirectoryModule, FilesModule, TasksModule, InboxModule],
  controllers: [McpController],
  providers: [Exchanges, McpFiles, McpRepository, ReceivingService, SendingService],
})
export class McpModule {}
