import { Module } from '@nestjs/common';
import { PushConfigsRepository } from './push-configs.repository.js';

@Module({ providers: [PushConfigsRepository], exports: [PushConfigsRepository] })
export class PushModule {}
