import { Controller, Get, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Registry } from 'prom-client';
import { Access } from '../../access/index.js';
import { Authenticator, bearerToken } from '../../auth/index.js';
import { digest, forbidden } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { MetricsService } from './metrics.service.js';

@ApiExcludeController()
@Controller()
@Access('own-check')
export class MetricsController {
  constructor(
    private readonly settings: Settings,
    private readonly authenticator: Authenticator,
    private readonly metrics: MetricsService,
  ) {}

  @Get('metrics')
  async scrape(@Req() request: Request, @Res() response: Response): Promise<void> {
    if (!this.hasMetricsToken(request) && (await this.authenticator.require(request)).kind !== 'admin') {
      throw forbidden("Metrics take RESTANTE_METRICS_TOKEN or the administrator's token.");
    }
    const text = await this.metrics.scrape();
    response.writeHead(200, { 'Content-Type': Registry.PROMETHEUS_CONTENT_TYPE }).end(text);
  }

  private hasMetricsToken(request: Request): boolean {
    const { metricsToken } = this.settings;
    const token = bearerToken(request.headers.authorization ?? '');
    return metricsToken !== undefined && token !== undefined && digest(token) === digest(metricsToken);
  }
}
