import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Reach, Who } from '../../access/index.js';
import { AgentsService } from '../../agents/index.js';
import { type Page, PageQuery, Returns, ReturnsPage } from '../../http/index.js';
import { ActivityQuery, ActivityView, AgentStatus } from './overview.dto.js';
import { OverviewService } from './overview.service.js';

@ApiTags('Overview')
@Controller('api/v1')
@Access(OPERATORS)
export class OverviewController {
  constructor(
    private readonly overview: OverviewService,
    private readonly agents: AgentsService,
    private readonly reach: Reach,
  ) {}

  @Get('workspaces/:slug/overview')
  @ReturnsPage('How each agent of a workspace is doing', AgentStatus)
  async list(
    @Who() who: Principal,
    @Param('slug') slug: string,
    @Query() query: PageQuery,
  ): Promise<Page<AgentStatus>> {
    const { items, nextCursor } = await this.agents.list(who, slug, query);
    return { items: await this.overview.statusOf(items), nextCursor };
  }

  @Get('agents/:handle/status')
  @Returns(200, 'How an agent is doing', AgentStatus)
  async show(@Who() who: Principal, @Param('handle') handle: string): Promise<AgentStatus | undefined> {
    return (await this.overview.statusOf([await this.agents.visibleTo(who, handle)]))[0];
  }

  @Get('workspaces/:slug/activity')
  @Returns(200, "A workspace's messages and times to answer, over a day or a week", ActivityView)
  async activity(
    @Who() who: Principal,
    @Param('slug') slug: string,
    @Query() query: ActivityQuery,
  ): Promise<ActivityView> {
    return this.overview.activity(await this.reach.workspaceId(who, slug), query);
  }
}
