import { Body, Controller, Delete, Get, Param, Post, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { Access, OPERATORS, type Principal, Who } from '../../access/index.js';
import { Shutdown } from '../../common/index.js';
import { type Page, Returns, ReturnsPage } from '../../http/index.js';
import { AlertChannelView, AlertTrialView, CreateAlertChannel, NewAlertChannelView } from './channel.dto.js';
import { ChannelsService } from './channels.service.js';

@ApiTags('Alerts')
@Controller('api/v1')
@Access(OPERATORS)
export class AlertChannelsController {
  constructor(
    private readonly channels: ChannelsService,
    private readonly shutdown: Shutdown,
  ) {}

  @Get('workspaces/:slug/alert-channels')
  @ReturnsPage("List a workspace's alert channels, all on one page", AlertChannelView)
  async list(@Who() who: Principal, @Param('slug') slug: string): Promise<Page<AlertChannelView>> {
    return { items: await this.channels.list(who, slug), nextCursor: null };
  }

  @Post('workspaces/:slug/alert-channels')
  @Returns(201, 'Add a place where people are told', NewAlertChannelView)
  create(
    @Who() who: Principal,
    @Param('slug') slug: string,
    @Body() body: CreateAlertChannel,
  ): Promise<NewAlertChannelView> {
    return this.channels.create(who, slug, body);
  }

  @Post('alert-channels/:id/test')
  @Returns(200, 'Send a test alert now, and say how it went', AlertTrialView)
  test(
    @Who() who: Principal,
    @Param('id') id: string,
    @Res({ passthrough: true }) response: Response,
  ): Promise<AlertTrialView> {
    return this.channels.test(who, id, this.shutdown.signalFor(response));
  }

  @Delete('alert-channels/:id')
  @Returns(204, 'Delete an alert channel')
  delete(@Who() who: Principal, @Param('id') id: string): Promise<void> {
    return this.channels.delete(who, id);
  }
}
