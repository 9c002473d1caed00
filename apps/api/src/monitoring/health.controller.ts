import { Controller, Get } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { Access } from '../access/index.js';
import { Readiness } from './readiness.js';

@ApiExcludeController()
@Controller()
@Access('public')
export class HealthController {
  constructor(private readonly readiness: Readiness) {}

  @Get('healthz')
  alive(): object {
    return { status: 'ok' };
  }

  @Get('readyz')
  async ready(): Promise<object> {
    return { status: await this.readiness.check() };
  }
}
