import { Module } from '@nestjs/common';
import { FilesModule } from '../files/index.js';
import { TaskEventsRepository } from './task-events.repository.js';
import { TasksRepository } from './tasks.repository.js';
import { TasksService } from './tasks.service.js';

@Module({
  imports: [FilesModule],
  providers: [TasksRepository, TaskEventsRepository, TasksService],
  exports: [TasksService],
})
export class TasksModule {}
