import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../access/index.js';
import { type Page, PageQuery, Returns, ReturnsPage } from '../http/index.js';
import { BlockedMessageView, ModerationTrialView, TryModeration } from './moderation.dto.js';
import { ModerationService } from './moderation.service.js';

@ApiTags('Moderation')
@Controller('api/v1/workspaces/:slug')
@Access(OPERATORS)
export class ModerationController {
  constructor(private readonly moderation: ModerationService) {}

  @Get('blocked-messages')
  @ReturnsPage('List what moderation blocked, newest first', BlockedMessageView)
  listBlocked(
    @Who() who: Principal,
    @Param('slug') slug: string,
    @Query() query: PageQuery,
  ): Promise<Page<BlockedMessageView>> {
    return this.moderation.listBlocked(who, slug, query);
  }

  @Post('moderation/test')
  @Returns(200, "Try a text against the workspace's rules", ModerationTrialView)
  try(@Who() who: Principal, @Param('slug') slug: string, @Body() body: TryModeration): Promise<ModerationTrialView> {
    return this.moderation.try(who, slug, body.text);
  }
}
