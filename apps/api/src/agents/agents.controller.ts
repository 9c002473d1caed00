import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../access/index.js';
import { CreateToken, holderOf, NewTokenView, TokensService, TokenView } from '../auth/index.js';
import { type Page, PageQuery, Returns, ReturnsPage } from '../http/index.js';
import { AgentViews } from './agent-views.js';
import { AgentView } from './agent.dto.js';
import { AgentsService } from './agents.service.js';

/** Creating and changing an agent are in `remote/saving.controller.ts`. */
@ApiTags('Agents')
@Controller('api/v1')
@Access(OPERATORS)
export class AgentsController {
  constructor(
    private readonly agents: AgentsService,
    private readonly views: AgentViews,
    private readonly tokens: TokensService,
  ) {}

  @Get('workspaces/:slug/agents')
  @ReturnsPage("List a workspace's agents", AgentView)
  async list(@Who() who: Principal, @Param('slug') slug: string, @Query() query: PageQuery): Promise<Page<AgentView>> {
    const { items, nextCursor } = await this.agents.list(who, slug, query);
    return { items: await this.views.many(items), nextCursor };
  }

  @Get('agents/:handle')
  @Returns(200, 'Read an agent', AgentView)
  async show(@Who() who: Principal, @Param('handle') handle: string): Promise<AgentView> {
    return this.views.one(await this.agents.visibleTo(who, handle));
  }

  @Get('agents/:handle/tokens')
  @ReturnsPage("List an agent's tokens", TokenView)
  async listTokens(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Query() query: PageQuery,
  ): Promise<Page<TokenView>> {
    return this.tokens.list(who, holderOf('agent', await this.agents.visibleTo(who, handle)), query);
  }

  @Post('agents/:handle/tokens')
  @Returns(201, "Make an agent's token", NewTokenView)
  async createToken(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Body() body: CreateToken,
  ): Promise<NewTokenView> {
    return this.tokens.issue(who, holderOf('agent', await this.agents.visibleTo(who, handle)), body);
  }
}
