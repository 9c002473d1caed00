import { Module } from '@nestjs/common';
import { AuditLogController } from './audit-log.controller.js';
import { AuditRepository } from './audit.repository.js';
import { AuditService } from './audit.service.js';

@Module({ controllers: [AuditLogController], providers: [AuditRepository, AuditService], exports: [AuditService] })
export class AuditModule {}
