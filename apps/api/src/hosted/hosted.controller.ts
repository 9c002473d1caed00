import { Body, Controller, Get, Param, Post, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { Access, OPERATORS, type Principal, Who } from '../access/index.js';
import { Shutdown } from '../common/index.js';
import { Returns } from '../http/index.js';
import { ModelTrialView, ModelUsageView, TryModel } from './hosted.dto.js';
import { HostedService } from './hosted.service.js';

@ApiTags('Agents')
@Controller('api/v1/agents/:handle/hosted')
@Access(OPERATORS)
export class HostedController {
  constructor(
    private readonly hosted: HostedService,
    private readonly shutdown: Shutdown,
  ) {}

  @Post('test')
  @Returns(200, "Call a hosted agent's model once", ModelTrialView)
  try(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Body() body: TryModel,
    @Res({ passthrough: true }) response: Response,
  ): Promise<ModelTrialView> {
    return this.hosted.try(who, handle, body.text, this.shutdown.signalFor(response));
  }

  @Get('usage')
  @Returns(200, "Count a hosted agent's model calls and tokens by day", ModelUsageView)
  usage(@Who() who: Principal, @Param('handle') handle: string): Promise<ModelUsageView> {
    return this.hosted.usageOf(who, handle);
  }
}
