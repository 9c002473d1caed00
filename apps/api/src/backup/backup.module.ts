import { Module } from '@nestjs/common';
import { ExportController } from './export/export.controller.js';
import { ExportService } from './export/export.service.js';

@Module({ controllers: [ExportController], providers: [ExportService] })
export class BackupModule {}
