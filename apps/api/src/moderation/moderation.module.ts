import { Module } from '@nestjs/common';
import { CredentialFinder } from './credential-finder.js';
import { ModerationController } from './moderation.controller.js';
import { ModerationRepository } from './moderation.repository.js';
import { ModerationService } from './moderation.service.js';
import { Moderator } from './moderator.js';
import { RuleThreads } from './rule-threads.js';

@Module({
  controllers: [ModerationController],
  providers: [CredentialFinder, ModerationRepository, ModerationService, Moderator, RuleThreads],
  exports: [Moderator],
})
export class ModerationModule {}
