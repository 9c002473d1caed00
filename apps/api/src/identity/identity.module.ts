import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/index.js';
import { WorkspacesModule } from '../workspaces/index.js';
import { DiscoveryController } from './signing/discovery.controller.js';
import { SigningKeysController } from './signing/signing-keys.controller.js';
import { SigningKeysRepository } from './signing/signing-keys.repository.js';
import { SigningKeysService } from './signing/signing-keys.service.js';
import { WorkspaceIdentity } from './signing/workspace-identity.js';

const shared = [WorkspaceIdentity];

@Module({
  imports: [AuditModule, WorkspacesModule],
  controllers: [DiscoveryController, SigningKeysController],
  providers: [...shared, SigningKeysRepository, SigningKeysService],
  exports: shared,
})
export class IdentityModule {}
