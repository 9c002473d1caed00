import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/index.js';
import { WorkspacesModule } from '../workspaces/index.js';
import { ApiKeysController } from './api-keys.controller.js';
import { ApiKeysRepository } from './api-keys.repository.js';
import { ApiKeysService } from './api-keys.service.js';
import { KeyMemory } from './memory/key-memory.js';
import { MemoryRepository } from './memory/memory.repository.js';
import { UsageRepository } from './usage.repository.js';

@Module({
  imports: [AuditModule, WorkspacesModule],
  controllers: [ApiKeysController],
  providers: [ApiKeysRepository, ApiKeysService, KeyMemory, MemoryRepository, UsageRepository],
  exports: [ApiKeysRepository, ApiKeysService, KeyMemory, UsageRepository],
})
export class KeysModule {}
