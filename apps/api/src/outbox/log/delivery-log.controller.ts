import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../../access/index.js';
import { type Page, Returns, ReturnsPage } from '../../http/index.js';
import { DeliveryQuery, DeliveryView, RetriedView, RetryFailures } from './delivery-log.dto.js';
import { DeliveryLogService } from './delivery-log.service.js';

@ApiTags('Deliveries')
@Controller('api/v1')
@Access(OPERATORS)
export class DeliveryLogController {
  constructor(private readonly deliveries: DeliveryLogService) {}

  @Get('workspaces/:slug/deliveries')
  @ReturnsPage(
    'The delivery log, newest first. With a filter, a page can be empty and still have a nextCursor',
    DeliveryView,
  )
  list(@Who() who: Principal, @Param('slug') slug: string, @Query() query: DeliveryQuery): Promise<Page<DeliveryView>> {
    return this.deliveries.list(who, slug, query);
  }

  @Post('workspaces/:slug/deliveries/retry')
  @Returns(200, 'Retry every delivery that has failed since a time', RetriedView)
  async retryFailures(
    @Who() who: Principal,
    @Param('slug') slug: string,
    @Body() body: RetryFailures,
  ): Promise<RetriedView> {
    return { retried: await this.deliveries.retryFailures(who, slug, body) };
  }

  @Post('deliveries/:id/retry')
  @Returns(204, 'Attempt a failed or pending delivery now')
  retry(@Who() who: Principal, @Param('id') id: string): Promise<void> {
    return this.deliveries.retry(who, id);
  }
}
