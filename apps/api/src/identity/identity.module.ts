import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/index.js';
import { WorkspacesModule } from '../workspaces/index.js';
import { DiscoveryController } from './signing/discovery.controller.js';
import { SigningKeysController } from './signing/signing-keys.controller.js';
import { SigningKeysRepository } from './signing/signing-keys.repository.js';
import { SigningKeysService } from './signing/signing-keys.service.js';
import { WorkspaceIdentity } from './signing/workspace-identity.js';
import { IdentityProviders } from './verifying/identity-providers.js';
import { IdentityTrialController } from './verifying/identity-trial.controller.js';
import { Issuers } from './verifying/issuers.js';
import { SignedCallers } from './verifying/signed-callers.js';

const shared = [IdentityProviders, Issuers, SignedCallers, WorkspaceIdentity];

@Module({
  imports: [AuditModule, WorkspacesModule],
  controllers: [DiscoveryController, IdentityTrialController, SigningKeysController],
  providers: [...shared, SigningKeysRepository, SigningKeysService],
  exports: shared,
})
export class IdentityModule {}
