import { Module, type OnModuleInit } from '@nestjs/common';
import { Upkeep } from '../common/index.js';
import { LimitsRepository } from './limits.repository.js';

const BATCH = 5000;

@Module({ providers: [LimitsRepository], exports: [LimitsRepository] })
export class LimitsModule implements OnModuleInit {
  constructor(
    private readonly limits: LimitsRepository,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    this.upkeep.add({
      name: 'forget old admissions',
      everyMs: 60_000,
      run: async () => (await this.limits.forgetOld(BATCH)) === BATCH,
    });
  }
}
